site_name: Formats
theme: material
plugins:
  - lessonkit
  - i18n:
      languages: [{locale: pt, name: Português, default: true}, {locale: en, name: English}]
