site_name: Baseline
markdown_extensions: [pymdownx.superfences]
