name: Check

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  site:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: lessonkit check --format github

  tests:
    # This image has Chrome, Firefox and geckodriver. .ci/run adds WebKitGTK, by its name in this release.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: .ci/run
        env:
          LESSONKIT_CHROMIUM: google-chrome
