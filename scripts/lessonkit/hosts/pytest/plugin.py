"""`pytest --lessonkit=mkdocs.yml`: one test item for each snippet.

pytest loads this module in every project, so it imports the rest only when the option is given.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--lessonkit", metavar="MKDOCS_YML", help="test every Python snippet of this MkDocs site")


def pytest_configure(config: pytest.Config) -> None:
    if file := config.getoption("--lessonkit"):
        from lessonkit.hosts.pytest.items import SitePlugin

        config.pluginmanager.register(SitePlugin(config.invocation_params.dir / file))
