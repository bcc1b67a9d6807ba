"""`lessonkit baseline`."""

import sys
from pathlib import Path

import click

from lessonkit.cli.checking import show_progress
from lessonkit.cli.common import config_option, echo, open_project, page_option, timeout_option


@click.command()
@click.option("--add", is_flag=True, help="Let an existing baseline grow by today's failures.")
@config_option
@page_option
@timeout_option
def baseline(add: bool, config_file: Path | None, pages: tuple[str, ...], timeout: float | None) -> None:
    """Record the blocks that fail today, so that only new and edited ones must pass.

    Runs the snippets, and writes lessonkit-baseline.txt beside mkdocs.yml. Once that file exists, this only
    removes the entries of blocks that are mended or gone.
    """
    from lessonkit.features.snippets.baseline_file import PATH
    from lessonkit.pipeline.baselining import revise_baseline
    from lessonkit.pipeline.causes import groups_of, said_once

    project = open_project(config_file)
    done = revise_baseline(project, project.course.select(pages), add, timeout, show_progress)
    shown = [*(group.summary for group in groups_of(done.added)), *said_once(sorted([*done.refused, *done.others]))]
    lines = [f"{PATH}: {done.entries} baselined ({len(done.added)} added, {done.mended} mended, {done.gone} gone)"]
    if done.refused:
        lines.append("The failures above were not added. Mend them, or run `lessonkit baseline --add`.")
    if done.others:
        lines.append("A problem that is not in a block can't be baselined. Mend it, then run this again.")
    if done.added and not done.others:
        lines.append("Commit it. `lessonkit check snippets` now fails only for new and edited blocks.")
    echo("\n\n".join([*map(str, shown), "\n".join(lines)]))
    sys.exit(bool(done.refused or done.others))
