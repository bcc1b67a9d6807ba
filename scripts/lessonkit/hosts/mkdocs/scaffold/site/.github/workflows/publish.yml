# Checks every pull request, and publishes main to GitHub Pages when its checks pass.
name: Publish

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r requirements.txt "lessonkit[sdks] @ ${SOURCE:?Set the repository variable LESSONKIT_SOURCE}"
        env:
          # Where lessonkit comes from, as in git+https://HOST/OWNER/lessonkit@COMMIT.
          SOURCE: ${{ vars.LESSONKIT_SOURCE || '$source' }}
      - if: github.event_name == 'push'
        id: pages
        uses: actions/configure-pages@v6
      - run: lessonkit check --format github && mkdocs build --strict
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site
          include-hidden-files: true

  deploy:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
