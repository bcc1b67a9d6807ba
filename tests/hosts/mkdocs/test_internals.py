"""Each of these fails when a package moves something that lessonkit.hosts.mkdocs.internals relies on."""

import inspect

import pytest
from mermaid2.plugin import MarkdownMermaidPlugin
from mkdocs.config.base import Config
from mkdocs.structure import pages
from mkdocs.structure.pages import Page
from mkdocs.utils.yaml import RelativeDirPlaceholder, _DirPlaceholder
from mkdocs_static_i18n.plugin import I18n

from lessonkit.hosts.mkdocs import internals


@pytest.mark.parametrize(
    ("owner", "text"),
    [
        (RelativeDirPlaceholder.value, "_current_page"),
        (Page.render, "self._title_from_render ="),
        (_DirPlaceholder.__init__, "self.suffix ="),
        (pages, "log = logging.getLogger(__name__)"),
        (Config.load_dict, "self.__user_configs.append(patch)"),
        (I18n.on_files, "event_priority(-100)"),
        (I18n.reconfigure_files_alternates, ".alternates[build_lang] ="),
        (I18n.reconfigure_page_context, "config.extra.alternate = "),
        (I18n.on_post_build, "utils.clean_directory = lambda"),
    ],
)
def test_is_still_there(owner, text):
    assert text in inspect.getsource(owner)


def test_mermaid2_takes_our_address():
    plugin = MarkdownMermaidPlugin()
    internals.point_mermaid2_at(plugin, "here.js")
    assert plugin.javascript == "here.js"
