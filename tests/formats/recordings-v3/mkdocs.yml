site_name: Scripts and recordings, version 2
markdown_extensions: [pymdownx.superfences]
