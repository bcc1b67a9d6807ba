"""`lessonkit translations`."""

from pathlib import Path

import click

from lessonkit.cli.common import answer, config_option, echo, open_project


@click.group(invoke_without_command=True)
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

    course = open_project(config_file).course
    rows = status_table(course, course.select(pages or ()))
    answer(as_table(rows) if rows[1:] else "There are no pages to translate.")


@translations.command()
@click.argument("pages", nargs=-1)
@config_option
def diff(pages: tuple[str, ...], config_file: Path | None) -> None:
    """What changed in the original since each section was translated."""
    from lessonkit.features.translations.status import changes

    course = open_project(config_file).course
    echo("\n\n".join(map(str, changes(course, course.select(pages)))) or "No section is outdated.")


@translations.command()
@click.argument("pages", nargs=-1, required=True)
@click.option("--section", "sections", multiple=True, metavar="ID", help="Only this section.")
@config_option
def accept(pages: tuple[str, ...], sections: tuple[str, ...], config_file: Path | None) -> None:
    """Record that translated PAGES say what their originals say now."""
    from lessonkit.features.translations.accept import accept
    from lessonkit.pipeline.library import Library
    from lessonkit.pipeline.reading import Detail

    project = open_project(config_file)
    for path, names in accept(
        project.course, project.course.select(pages), sections, Library(project, Detail.LESSON).read
    ).items():
        echo(f"{path}: {'accepted ' + ', '.join(names) if names else 'already up to date'}")
