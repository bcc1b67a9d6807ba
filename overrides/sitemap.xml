<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{%- macro absolute(address) %}{{ (config.site_url ~ (address if address != "./" else "")) | e }}{% endmacro %}
{%- for page in built_pages if config.site_url and not page.is_fallback %}
<url>
  <loc>{{ absolute(page.url) }}</loc>
  {%- for code, address, is_translation in versions_of(page.file) if is_translation %}
  <xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ absolute(address) }}"/>
  {%- endfor %}
</url>
{%- endfor %}
</urlset>
