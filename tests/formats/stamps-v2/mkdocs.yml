site_name: Stamps, version 2
markdown_extensions: [pymdownx.superfences, pymdownx.snippets]
plugins:
  - i18n:
      languages:
        - {locale: pt, name: Português, default: true}
        - {locale: en, name: English}
