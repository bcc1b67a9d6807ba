"""`lessonkit check`, `snippets` and `run`."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from lessonkit.cli.common import answer, config_option, echo, open_project, page_option, timeout_option
from lessonkit.core.problem import InputError

CHECKS = ("lessons", "translations", "snippets", "links")


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\rsnippets: {done}/{total}\x1b[K" if done < total else "\r\x1b[K", err=True, nl=False)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(CHECKS), metavar=f"[{'|'.join(CHECKS)}]...")
@config_option
@page_option
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--update", is_flag=True, help="Record the output and steps of snippets that pass.")
@click.option("--strict", is_flag=True, help="Fail on notices too, such as an outdated translation.")
@click.option("--online", is_flag=True, help="Also check outside links.")
@click.option("--ungrouped", is_flag=True, help="List each problem in full, also where many share a cause.")
@timeout_option
def check(
    names: tuple[str, ...],
    config_file: Path | None,
    pages: tuple[str, ...],
    style: str,
    ungrouped: bool,
    **options: Any,
) -> None:
    """Run the named checks, or all of them."""
    from lessonkit.cli import printers
    from lessonkit.pipeline.checks import Request, run_checks

    project = open_project(config_file)
    wanted = [name for name in CHECKS if name in names or not names]
    report = run_checks(project, wanted, project.course.select(pages), Request(progress=show_progress, **options))
    if style == "github":
        answer(printers.as_github(report, project.course.workspace.root, ungrouped))
    else:
        answer(printers.as_json(report) if style == "json" else printers.as_text(report, ungrouped))
    sys.exit(bool(report.problems))


@click.command()
@config_option
@page_option
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write them here as runnable files.")
def snippets(config_file: Path | None, pages: tuple[str, ...], style: str, out: Path | None) -> None:
    """List the snippets, or extract them. Runs nothing."""
    from lessonkit.features.snippets.inventory import take_inventory
    from lessonkit.pipeline.reading import Detail

    project = open_project(config_file)
    found = take_inventory(project.course, project.read(project.course.select(pages), Detail.CODE))
    if out:
        from lessonkit.features.snippets.extract import extract

        extract(found.snippets, project.course.workspace, out)
    if style == "json":
        entries = [
            {**each.at._asdict(), "code": each.code, "id": each.id, "kind": each.kind, "language": each.language}
            for each in found.snippets
        ]
        answer(json.dumps(entries, indent=1))
    else:
        echo("".join(f"{each.at}: {each.label}\n" for each in found.snippets) + f"{len(found.snippets)} snippets")
    if found.problems:
        raise InputError(*sorted(found.problems))


@click.command()
@click.argument("snippet")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--language", metavar="CODE", help="Which translation of the snippet and its replies.")
@config_option
@timeout_option
def run(snippet: str, file: Path | None, language: str | None, config_file: Path | None, timeout: float | None) -> None:
    """Run one snippet against the stand-in, and print its output and steps.

    SNIPPET is a name, an id or PAGE:LINE. With FILE, that file runs in the snippet's place, with the same
    scripted replies. A .py file alone runs with no replies.
    """
    from lessonkit.pipeline.run_one import run_one

    shown = run_one(open_project(config_file), snippet, file, language, timeout)
    echo("\n\n".join(filter(None, [shown.stdout.rstrip("\n"), shown.steps])))
    if shown.problem:
        raise InputError(shown.problem)
    if shown.stderr:
        echo(shown.stderr.rstrip("\n"), err=True)
