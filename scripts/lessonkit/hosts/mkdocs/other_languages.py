"""The other languages' builds, made beside the default one's. static-i18n would make them one after another."""

import logging
import math
import os
from collections.abc import Callable
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig

from lessonkit.core.parallel import Aside, can_share_work, cores
from lessonkit.hosts.mkdocs import internals, reach
from lessonkit.hosts.mkdocs.language_build import Built, LanguageBuild

BuildAlone = Callable[[Callable[[], None]], Built]
"""Calls MkDocs's build of one language, in a process of its own, and sums it up."""

_Said = list[tuple[str, int, str]]


class OtherLanguages:
    def __init__(self) -> None:
        self._builds: list[Aside[tuple[Built, _Said]]] = []

    def start(self, default: LanguageBuild, alone: BuildAlone) -> None:
        languages = internals.other_languages(default.config) if _can_be_apart(default) else []
        for language in languages:
            jobs = math.ceil(cores() / len(languages))
            self._builds.append(Aside(partial(_build, default.config, language, jobs, alone)))

    @property
    def are_under_way(self) -> bool:
        return bool(self._builds)

    def finish(self, config: MkDocsConfig) -> list[Built]:
        """If one failed, static-i18n builds them after all, and so meets the error where it can be reported."""
        results = [result for each in self._builds if (result := each.result())]
        has_failed, self._builds = len(results) < len(self._builds), []
        if has_failed:
            return []
        internals.skip_other_languages(config, True)
        for name, level, message in (each for _, said in results for each in said):
            logging.getLogger(name).log(level, message)
        return [built for built, _ in results]

    def stop(self) -> None:
        while self._builds:
            self._builds.pop().close()


def _can_be_apart(default: LanguageBuild) -> bool:
    """Not if anything but us could need all the languages in one process, as a site's own sitemap might."""
    config = default.config
    own = {Path(file).name for file in reach.own_theme_files(config)}
    has_own_lists = config.extra_templates or own & {Path(name).name for name in config.theme.static_templates}
    is_known = reach.has_known_plugins(config) and default.conversions.conditions is not None
    return is_known and not has_own_lists and can_share_work()


def _build(config: MkDocsConfig, language: str, jobs: int, alone: BuildAlone) -> tuple[Built, _Said]:
    logger, held = logging.getLogger("mkdocs"), BufferingHandler(capacity=10**9)
    logger.handlers, logger.propagate = [held], False
    os.environ["LESSONKIT_JOBS"] = str(jobs)
    # The default language's build counts the warnings, tells the time, and writes what the languages share.
    config.strict, config.theme.static_templates = False, set()
    internals.build_only(config, language)
    built = alone(partial(build, config))
    said = (each for each in held.buffer if each.name != build.__module__ or each.levelno != logging.INFO)
    return built, [(each.name, each.levelno, each.getMessage()) for each in said]
