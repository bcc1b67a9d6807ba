"""The command itself, and how each kind of error ends it."""

import io
import signal
import sys
from typing import Any

import click

from lessonkit.cli.baselining import baseline
from lessonkit.cli.checking import check, run, snippets
from lessonkit.cli.common import echo
from lessonkit.cli.starting import new
from lessonkit.cli.translating import translations
from lessonkit.core.parallel import collect_seldom
from lessonkit.core.problem import InputError, UsageError, where_raised


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        collect_seldom()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(context)
        except (InputError, UsageError) as error:
            echo(str(error), err=True)
            context.exit(1 if isinstance(error, InputError) else 2)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            context.exit(130)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except OSError as error:
            echo(f"{error.filename or 'lessonkit'}: {error.strerror or error}.", err=True)
            context.exit(2)
        except Exception as error:
            echo(f"lessonkit failed, which is a fault of its own: {error!r}. {where_raised(error)}", err=True)
            context.exit(2)


@click.group(
    cls=Commands,
    commands=[check, baseline, snippets, run, translations, new],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lessonkit")
def main() -> None:
    """Programming lessons on MkDocs, where what a reader sees is what was tested.

    Exit status: 0 clean, 1 problems found, 2 wrong usage or configuration.
    """
