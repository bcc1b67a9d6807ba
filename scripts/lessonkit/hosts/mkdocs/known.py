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
