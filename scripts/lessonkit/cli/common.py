"""What the commands share: options, the site, and the way to print."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from lessonkit.hosts.mkdocs.project import Project

config_option = click.option(
    "-f", "--config-file", type=click.Path(path_type=Path), metavar="MKDOCS_YML", help="The site's mkdocs.yml."
)
page_option = click.option("--page", "pages", multiple=True, metavar="PATH", help="Only this page or folder.")
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    metavar="SECONDS",
    help="Time limit for each snippet (30) or outside link (20).",
)


def answer(text: str) -> None:
    """Print to the real stdout, which open_project keeps from the site's hooks."""
    click.echo(text, sys.__stdout__)


def echo(text: str, err: bool = False) -> None:
    from lessonkit.cli.printers import printable

    if err:
        click.echo(printable(text), err=True)
    else:
        answer(printable(text))


def open_project(config_file: Path | None) -> Project:
    from lessonkit.hosts.mkdocs.project import Project

    context = click.get_current_context()
    # The site's hooks and plugins may print, and stdout is for our answer alone.
    context.with_resource(redirect_stdout(sys.stderr))
    file = config_file or context.meta.get("config_file") or Path()
    if file.is_dir():
        # As in MkDocs, the shorter name wins.
        file = next(filter(Path.exists, [file / "mkdocs.yml", file / "mkdocs.yaml"]), file / "mkdocs.yml")
    project = Project(file)
    if project.absent:
        echo(f"Not installed, so left out: {', '.join(sorted(project.absent))}.", err=True)
    return project
