name: Weekly

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  outside-links:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: lessonkit check links --online --strict --format github

  newest-sdks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: uv pip install --python .venv --upgrade anthropic claude-agent-sdk
      - run: lessonkit check snippets --format github
      - if: ${{ !cancelled() }}
        run: pytest tests/lesson tests/standin
