name: Set up lessonkit
description: Installs the locked versions into .venv, and puts its commands on the PATH.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - uses: actions/setup-node@v5
      with:
        node-version: 22
    - shell: bash
      run: |
        scripts/setup
        echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
