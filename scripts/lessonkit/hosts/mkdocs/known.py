"""What we know of other people's plugins and extensions, by name."""

# These use the network or take long, and change neither code nor links.
_IRRELEVANT_PLUGINS = {
    "git-authors",
    "git-committers",
    "git-revision-date-localized",
    "info",
    "minify",
    "optimize",
    "privacy",
    "search",
    "social",
}
# These run a page's blocks themselves.
_RUNNING_PLUGINS = {"code-validator", "gallery", "marimo", "mkdocs_matplotlib", "pheasant"}
# These matter to the built HTML alone.
_BUILD_PLUGINS = {"blog", "i18n", "lessonkit", "mermaid2", "offline", "projects", "tags"}
# With or without these, a site has the same blocks. Extensions and Python names go by their package.
_HIDE_NO_BLOCK = {
    "plugin": {
        *_IRRELEVANT_PLUGINS,
        *_BUILD_PLUGINS,
        *("autolinks", "autorefs", "awesome-nav", "awesome-pages", "ezlinks", "git-revision-date", "glightbox"),
        *("htmlproofer", "literate-nav", "llmstxt", "meta", "mike", "minify_html", "open-in-new-tab", "panzoom"),
        *("print-site", "redirects", "rss", "section-index", "spellcheck", "typeset", "with-pdf"),
    },
    "extension": {"mdx_math", "mdx_truly_sane_lists", "mdx_breakless_lists", "markdown_captions"},
    "Python name": {"material", "materialx", "mermaid2", "pymdownx"},
}
# Extensions and functions whose result follows from the page, its includes and their options. By module or package.
_TRACEABLE = {
    *("markdown", "pymdownx", "material.extensions.emoji", "materialx.emoji", "mermaid2"),
    *("markdown_callouts", "markdown_captions", "markdown_checklist", "markdown_grid_tables"),
    *("mdx_breakless_lists", "mdx_gh_links", "mdx_math", "mdx_truly_sane_lists"),
}
# These read files or run programs that we don't see, but keep nothing from one page for another.
_UNTRACEABLE = {
    *("pymdownx.b64", "material.extensions.preview", "markdown_include", "mdx_include", "mkdocs_click"),
    *("markdown_inline_graphviz", "markdown_katex", "mdx_linkify", "mkdocs_graphviz", "plantuml_markdown"),
}


def is_traceable(module: str) -> bool:
    return _is_among(module, _TRACEABLE) and not _is_among(module, _UNTRACEABLE)


def works_in_parallel(module: str) -> bool:
    """Whether an extension gives the same pages when they are shared out between processes."""
    return _is_among(module, _TRACEABLE | _UNTRACEABLE)


def _is_among(module: str, names: set[str]) -> bool:
    return any(f"{module}.".startswith(f"{name}.") for name in names)


def leaves_markdown_alone(plugin: str) -> bool:
    """Whether it reaches a conversion only through the text, the files and the settings."""
    return plugin == "lessonkit-collector" or _short(plugin) in _HIDE_NO_BLOCK["plugin"]


def is_relevant(plugin: str) -> bool:
    """Whether a check's build uses it."""
    return _short(plugin) not in _IRRELEVANT_PLUGINS | _RUNNING_PLUGINS


def may_change_markdown(plugin: str) -> bool:
    return is_relevant(plugin) and _short(plugin) not in _BUILD_PLUGINS


def may_hide_blocks(kind: str, name: str) -> bool:
    """Whether a page could have other blocks if this were installed."""
    return kind != "theme" and (_short(name) if kind == "plugin" else name.split(".")[0]) not in _HIDE_NO_BLOCK[kind]


def _short(plugin: str) -> str:
    """Without its theme, or the number that MkDocs gives a second instance."""
    return plugin.rpartition("/")[2].partition(" #")[0]
