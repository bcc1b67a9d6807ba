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
            multiagent: managed-agents/multiagent-orchestration
            handle-tool-calls: agents-and-tools/tool-use/handle-tool-calls
            parallel-tool-use: agents-and-tools/tool-use/parallel-tool-use
            define-tools: agents-and-tools/tool-use/define-tools
            strict-tool-use: agents-and-tools/tool-use/strict-tool-use
            structured-outputs: build-with-claude/structured-outputs
            messages: build-with-claude/working-with-messages
        - base: https://code.claude.com/docs/{language}/
          languages: {en: en, pt: pt, es: es}
          pages:
            agent-sdk: agent-sdk/overview
            sdk-python: agent-sdk/python
            sdk-loop: agent-sdk/agent-loop
            sdk-custom-tools: agent-sdk/custom-tools
            sdk-permissions: agent-sdk/permissions
            sdk-user-input: agent-sdk/user-input
            sdk-structured-outputs: agent-sdk/structured-outputs
            sdk-subagents: agent-sdk/subagents
            sdk-hooks: agent-sdk/hooks
            sdk-sessions: agent-sdk/sessions
            sdk-session-storage: agent-sdk/session-storage
            sdk-checkpointing: agent-sdk/file-checkpointing
            code-subagents: sub-agents
            code-hooks: hooks
            code-sessions: sessions
        # These are in English alone.
        - base: https://www.anthropic.com/engineering/
          pages:
            effective-agents: building-effective-agents
            research-system: multi-agent-research-system
            context-engineering: effective-context-engineering-for-ai-agents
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
