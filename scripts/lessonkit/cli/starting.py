"""`lessonkit new`."""

from pathlib import Path

import click

from lessonkit.cli.common import config_option, echo, open_project


@click.group()
def new() -> None:
    """Start a site, a lesson or a language. Never overwrites a file."""


@new.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--languages", "codes", default="pt,en,es", show_default=True, metavar="CODES", help="The first is the original."
)
def site(folder: Path, codes: str) -> None:
    """A course with one lesson, and a workflow that checks and publishes it."""
    from lessonkit.hosts.mkdocs.scaffold.create import left_to_translate, new_site
    from lessonkit.hosts.mkdocs.scaffold.origin import installed_origin
    from lessonkit.hosts.mkdocs.scaffold.wording import languages_of

    languages, origin = languages_of(codes), installed_origin()
    echo("\n".join(f"created {folder / path}" for path in new_site(folder, languages, origin.address)))
    for note in (*left_to_translate(languages), origin.advice):
        echo(f"\n{note}")
    echo("\nIn that folder, run `mkdocs serve` to see it and `lessonkit check` to test it.")


@new.command()
@click.argument("folder")
@click.option("--title", help="The lesson's title. By default, the folder's name.")
@config_option
def lesson(folder: str, title: str | None, config_file: Path | None) -> None:
    """A lesson in FOLDER, inside the docs folder, such as dominio-1/hooks."""
    from lessonkit.hosts.mkdocs.scaffold.create import new_lesson

    echo("\n".join(f"created {path}" for path in new_lesson(open_project(config_file).course, folder, title)))


@new.command()
@click.argument("code")
@config_option
def language(code: str, config_file: Path | None) -> None:
    """The interface strings of a new language, in English or its own base language, for you to translate."""
    from lessonkit.hosts.mkdocs.scaffold.create import new_language

    echo(f"created {new_language(open_project(config_file).course, code)}")
    echo(f"\nTranslate it, and add '{code}' to the i18n plugin's languages in mkdocs.yml.")
