"""The `lessonkit` command: arguments and printing. Commands import what they need, so that each starts quickly."""

from __future__ import annotations

import atexit
import gc
import json
import signal
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lessonkit.core.problem import InputError, UsageError

if TYPE_CHECKING:
    from lessonkit.hosts.mkdocs.project import Project

CHECKS = ("lessons", "translations", "snippets", "links")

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


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Little that a command makes is garbage. Looking for it, also at exit, takes a tenth of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(context)
        except (InputError, UsageError) as error:
            echo(str(error), err=True)
            context.exit(1 if isinstance(error, InputError) else 2)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            context.exit(130)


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
        file = file / "mkdocs.yaml" if (file / "mkdocs.yaml").exists() else file / "mkdocs.yml"
    project = Project(file)
    if project.absent:
        echo(f"Not installed, so left out: {', '.join(sorted(project.absent))}.", err=True)
    return project


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\rsnippets: {done}/{total}\x1b[K" if done < total else "\r\x1b[K", err=True, nl=False)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lessonkit")
def main() -> None:
    """Programming lessons on MkDocs, where what a reader sees is what was tested.

    Exit status: 0 clean, 1 problems found, 2 wrong usage or configuration.
    """


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(CHECKS), metavar=f"[{'|'.join(CHECKS)}]...")
@config_option
@page_option
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--update", is_flag=True, help="Record the output and steps of snippets that pass.")
@click.option("--strict", is_flag=True, help="Fail on notices too, such as an outdated translation.")
@click.option("--online", is_flag=True, help="Also check outside links.")
@timeout_option
def check(names: tuple[str, ...], config_file: Path | None, pages: tuple[str, ...], style: str, **options: Any) -> None:
    """Run the named checks, or all of them."""
    from lessonkit.cli import printers
    from lessonkit.pipeline.checks import Request, run_checks

    project = open_project(config_file)
    wanted = [name for name in CHECKS if name in names or not names]
    report = run_checks(project, wanted, project.select(pages), Request(progress=show_progress, **options))
    if style == "github":
        answer(printers.as_github(report, project.workspace.root))
    else:
        answer(printers.as_json(report) if style == "json" else printers.as_text(report))
    sys.exit(bool(report.problems))


@main.command()
@config_option
@page_option
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write them here as runnable files.")
def snippets(config_file: Path | None, pages: tuple[str, ...], style: str, out: Path | None) -> None:
    """List the snippets, or extract them. Runs nothing."""
    from lessonkit.features.snippets.extract import extract
    from lessonkit.features.snippets.inventory import take_inventory

    project = open_project(config_file)
    found = take_inventory(project, project.select(pages))
    if out:
        extract(found.snippets, project.workspace, out)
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


@main.command()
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


@main.group(invoke_without_command=True)
@config_option
@click.pass_context
def translations(context: click.Context, config_file: Path | None) -> None:
    """Show how translations stand, what changed, and accept them."""
    context.meta["config_file"] = config_file
    if not context.invoked_subcommand:
        context.invoke(status)


@translations.command()
@click.argument("pages", nargs=-1)
@config_option
def status(pages: tuple[str, ...], config_file: Path | None) -> None:
    """A table of pages by language."""
    from lessonkit.cli.printers import as_table
    from lessonkit.features.translations.status import status_table

    project = open_project(config_file)
    rows = status_table(project, project.select(pages or ()))
    answer(as_table(rows) if rows[1:] else "There are no pages to translate.")


@translations.command()
@click.argument("pages", nargs=-1)
@config_option
def diff(pages: tuple[str, ...], config_file: Path | None) -> None:
    """What changed in the original since each section was translated."""
    from lessonkit.features.translations.status import changes

    project = open_project(config_file)
    echo("\n\n".join(map(str, changes(project, project.select(pages)))) or "No section is outdated.")


@translations.command()
@click.argument("pages", nargs=-1, required=True)
@click.option("--section", "sections", multiple=True, metavar="ID", help="Only this section.")
@config_option
def accept(pages: tuple[str, ...], sections: tuple[str, ...], config_file: Path | None) -> None:
    """Record that translated PAGES say what their originals say now."""
    from lessonkit.features.translations.accept import accept

    project = open_project(config_file)
    for path, names in accept(project, project.select(pages), sections).items():
        echo(f"{path}: {'accepted ' + ', '.join(names) if names else 'already up to date'}")


@main.group()
def new() -> None:
    """Start a site, a lesson or a language. Never overwrites a file."""


@new.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """A course in pt, en and es, with one lesson."""
    from lessonkit.hosts.mkdocs.scaffold.create import new_site

    echo("\n".join(f"created {folder / path}" for path in new_site(folder)))
    echo("\nIn that folder, run `mkdocs serve` to see it and `lessonkit check` to test it.")


@new.command()
@click.argument("folder")
@click.option("--title", help="The lesson's title. By default, the folder's name.")
@config_option
def lesson(folder: str, title: str | None, config_file: Path | None) -> None:
    """A lesson in FOLDER, inside the docs folder, such as dominio-1/hooks."""
    from lessonkit.hosts.mkdocs.scaffold.create import new_lesson

    echo("\n".join(f"created {path}" for path in new_lesson(open_project(config_file), folder, title)))


@new.command()
@click.argument("code")
@config_option
def language(code: str, config_file: Path | None) -> None:
    """The interface strings of a new language, in English, for you to translate."""
    from lessonkit.hosts.mkdocs.scaffold.create import new_language

    echo(f"created {new_language(open_project(config_file), code)}")
    echo(f"\nTranslate it, and add '{code}' to the i18n plugin's languages in mkdocs.yml.")
