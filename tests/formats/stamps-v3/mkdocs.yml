site_name: Stamps, version 3
theme: {name: material}
plugins:
  - lessonkit
  - i18n:
      languages:
        - {locale: pt, name: Português, default: true}
        - {locale: en, name: English}
