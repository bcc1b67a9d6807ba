"""A site loads when MkDocs builds it, and says what is missing when it doesn't."""

import pytest

from sites import as_text, block

REPLACE = "def on_page_markdown(markdown, page, config, **_):\n    return markdown.replace('@', str({}))\n"
SITES = {
    "a hook that asks for a plugin that is left out": {
        "mkdocs.yml": "theme: material\nplugins: [search: {separator: '1'}]\nhooks: [hook.py]",
        "hook.py": REPLACE.format("config.plugins['material/search'].config.separator"),
    },
    "a plugin in a group, which comes twice": {
        "mkdocs.yml": "theme: material\nhooks: [hook.py]\n"
        "plugins: [group: {enabled: true, plugins: [meta]}, group: {enabled: false, plugins: [absent]}]",
        "docs/.meta.yml": "value: 1",
        "hook.py": REPLACE.format("page.meta['value']"),
    },
    "an extension that needs MkDocs's own": {
        "mkdocs.yml": "markdown_extensions: [material.extensions.preview: {targets: {include: ['*']}}]",
        "docs/index.md": block("a = 1"),
    },
    "an extension that is listed twice": {
        "mkdocs.yml": "markdown_extensions: [pymdownx.snippets: {base_path: [code]}, pymdownx.snippets]",
        "code/a.py": "a = 1",
        "docs/index.md": block('--8<-- "a.py"'),
    },
    "a disabled plugin that still takes its options out": {
        "mkdocs.yml": "markdown_extensions: [pymdownx.superfences]\nplugins: [markdown-exec: {enabled: false}]",
        "docs/index.md": block("a = 1", language='python exec="on"'),
    },
}


@pytest.mark.parametrize("name", SITES)
def test_a_site_that_mkdocs_builds(site, name):
    for path, text in {"docs/index.md": block("a = @"), **SITES[name]}.items():
        site.write(path, text)
    site.append("mkdocs.yml", "\nsite_name: a\n")
    site.build()
    assert '"a = 1\\n"' in site.lessonkit("snippets", "--format=json")
    assert site.problems() == []


@pytest.mark.usefixtures("new_processes")
def test_the_docs_folder_may_hold_the_configuration(site):
    site.write("docs/mkdocs.yml", "site_name: a\ndocs_dir: .\nsite_dir: ../site\n")
    site.write("docs/index.md", block("1 / 0"))
    site.build("-f", "docs/mkdocs.yml")
    assert site.only_problem("-f", "docs/mkdocs.yml").startswith("index.md:2: ZeroDivisionError")
    assert "index.md:2" in site.lessonkit("snippets", "-f", "docs/mkdocs.yml", "--page", "docs/index.md")


@pytest.mark.parametrize("hook", ["\nimport helper", "def on_config(config):\n    import absent_module"])
def test_a_hooks_missing_import_names_both(site, hook):
    site.write("hooks/tidy.py", hook)
    site.write("hooks/helper.py", "import absent_module")
    site.append("mkdocs.yml", "hooks: [hooks/tidy.py]\n")
    said = site.lessonkit("snippets", status=2)
    assert "hooks/tidy.py:2: this hook or plugin needs the module 'absent_module'" in said


def test_what_is_missing_and_could_hide_blocks_is_a_problem(site):
    site.write("mkdocs.yml", "site_name: a\nplugins: [rss]\n# absent_includes\nmarkdown_extensions: [absent_includes]")
    problem = site.only_problem("snippets")
    assert problem.startswith("mkdocs.yml:4: the site doesn't build: the extension 'absent_includes' is not installed")
    assert ["rss" in as_text(each) for each in site.problems()].count(False) == 1
    site.edit("mkdocs.yml", "[absent_includes]", "[]")
    assert "left out: the plugin 'rss'" in site.lessonkit("check", "snippets")
