site_name: Arquitetura de agentes
site_description: Lições sobre agentes com o Claude, com todo o código testado nos SDKs reais.
# Where the site is published. The sitemap needs it, and so does the 404 page under a sub-path.
site_url: !ENV SITE_URL

theme:
  name: material
  custom_dir: overrides

plugins:
  - lessonkit:
      single_language: {guide: en}
      official_links:
        - base: https://platform.claude.com/docs/{language}/
          languages: {en: en, pt: pt-BR, es: es}
          pages:
            tool-use: agents-and-tools/tool-use/overview
            tool-runner: agents-and-tools/tool-use/tool-runner
            stop-reasons: build-with-claude/handling-stop-reasons
            task-budgets: build-with-claude/task-budgets
            managed-agents: managed-agents/overview
        - base: https://code.claude.com/docs/{language}/
          languages: {en: en, pt: pt, es: es}
          pages:
            agent-sdk: agent-sdk/overview
  - mermaid2:
      # The one Mermaid configuration, for diagrams drawn at build time and for live ones.
      arguments:
        theme: base
        flowchart: {minNodeWidth: 0, nodeSpacing: 24, rankSpacing: 22, padding: 8, wrappingWidth: 200}
  - i18n:
      languages:
        - locale: pt
          name: Português
          default: true
        - locale: en
          name: English
          site_name: Agent architecture
          site_description: Lessons on agents with Claude, with all the code tested on the real SDKs.
        - locale: es
          name: Español
          site_name: Arquitectura de agentes
          site_description: Lecciones sobre agentes con Claude, con todo el código probado en los SDK reales.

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
