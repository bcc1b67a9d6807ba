"""Each of these fails when a package moves something that lessonkit.hosts.mkdocs.internals relies on."""

import inspect

import pytest
from mermaid2.plugin import MarkdownMermaidPlugin
from mkdocs.commands import build
from mkdocs.config.base import Config
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure import pages
from mkdocs.structure.files import Files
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
        (I18n.on_post_build, "self.current_language = locale"),
        (I18n.on_post_build, "if self.building:\n            return"),
        (Files.copy_static_files, "file.copy_file(dirty)"),
        (build.build, "_populate_page(file.page, config, files"),
        (vars(build)["_build_page"], "context = get_context(nav, doc_files, config, page)"),
        (vars(build)["_build_page"], "output = template.render(context)"),
        (build.build, "_build_theme_template(template, env, files, config, nav)"),
        (build.build, "file.page, config, doc_files, nav, env"),
        (LiveReloadServer.serve, "self._build_loop()"),
        (LiveReloadServer.shutdown, "self._shutdown = True"),
        (LiveReloadServer.serve_request, "self._serve_request(environ, start_response)"),
        (LiveReloadServer, "self._epoch_cond.wait_for(lambda: self._visible_epoch == self._wanted_epoch)"),
        (LiveReloadServer, "if self._watched_paths and file_path.endswith"),
    ],
)
def test_is_still_there(owner, text):
    assert text in inspect.getsource(owner)


def test_mermaid2_takes_our_address():
    plugin = MarkdownMermaidPlugin()
    internals.point_mermaid2_at(plugin, "here.js")
    assert plugin.javascript == "here.js"
