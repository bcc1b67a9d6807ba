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

  newest-dependencies:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: scripts/lock --upgrade
      - run: |
          node -p '
            const { dependencies, devDependencies } = require("./package.json");
            Object.keys({ ...dependencies, ...devDependencies }).map((name) => name + "@latest").join(" ")' |
            xargs npm install --ignore-scripts --save-exact
      - run: git diff requirements package.json
      - run: scripts/setup && python scripts/devtools/unknown_models.py
      - run: .ci/run
        env:
          LESSONKIT_CHROMIUM: google-chrome
