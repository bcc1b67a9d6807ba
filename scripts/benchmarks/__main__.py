import tempfile
from pathlib import Path

import click

from benchmarks import builds, commands, pages, scale, snippets, steadiness, study

BENCHMARKS = {
    "snippets": snippets.run,
    "steadiness": steadiness.run,
    "page": pages.page_load,
    "playground": pages.playground,
    "study": study.run,
    "builds": builds.builds,
    "serve": builds.previews,
    "scale": scale.run,
    "commands": commands.run,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them, and print their figures as Markdown tables."""
    for name in names or BENCHMARKS:
        print(f"\n## {name}\n", flush=True)
        with tempfile.TemporaryDirectory(prefix="lessonkit-bench-") as folder:
            BENCHMARKS[name](Path(folder))


main(prog_name="scripts/bench")
