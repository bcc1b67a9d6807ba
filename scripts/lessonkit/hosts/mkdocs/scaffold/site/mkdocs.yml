site_name: $name
# Where the site is published. The sitemap needs it, and so does the 404 page under a sub-path.
site_url: !ENV SITE_URL

theme:
  name: material
  # Your own templates, styles and interface strings go here. They come before lessonkit's.
  custom_dir: overrides

plugins:
  - lessonkit
  - mermaid2:
      # The one Mermaid configuration, for diagrams drawn at build time and for live ones.
      arguments:
        theme: base
        flowchart: {minNodeWidth: 0, nodeSpacing: 24, rankSpacing: 22, padding: 8, wrappingWidth: 200}
  - i18n:
      languages:
        $languages

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - toc: {permalink: false}
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.snippets: {base_path: [!relative $config_dir], check_paths: true}
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}

validation:
  anchors: warn
  unrecognized_links: warn
