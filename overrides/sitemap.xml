<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{%- macro absolute(address) %}{{ (config.site_url ~ (address if address != "./" else "")) | e }}{% endmacro %}
{%- for built in built_languages if config.site_url %}{% for own, versions in built.addresses %}
<url>
  <loc>{{ absolute(own) }}</loc>
  {%- for code, address, is_translation in versions if is_translation %}
  <xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ absolute(address) }}"/>
  {%- endfor %}
</url>
{%- endfor %}{% endfor %}
</urlset>
