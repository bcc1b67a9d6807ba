"""What a reader does with a page's download, knowing only the built site."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

from selectolax.lexbor import LexborHTMLParser


def notes_of(page):
    return LexborHTMLParser(page.read_text("utf-8")).css("details.snippet-note")


def commands_of(note, system="Linux"):
    [listed] = [each for each in note.css("p") if each.text().startswith(system)]
    return [code.text() for code in listed.css("code")]


def zip_of(page):
    [address] = {note.css_first("a[download]").attributes["href"] for note in notes_of(page)}
    return page.parent / unquote(address)


class Reader:
    """Has unzipped a download, and has a shell with nothing in its environment but `variables`."""

    def __init__(self, archive, folder, programs=Path(sys.executable).parent, **variables):
        self.folder, self.variables = folder, {"PATH": f"{programs}:/usr/bin:/bin", **variables}
        with ZipFile(archive) as files:
            files.extractall(folder)

    def start(self, command, **variables):
        return subprocess.Popen(
            ["/bin/sh", "-c", f"exec {command}"],
            cwd=self.folder,
            env=self.variables | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )

    def type(self, command, status=0, answers="", **variables):
        with self.start(command, **variables) as process:
            printed = process.communicate(answers, timeout=300)[0]
        assert process.returncode == status, printed
        assert "lessonkit.zip" not in printed, printed
        return printed

    def edit(self, path, old, new):
        text = (self.folder / path).read_text("utf-8")
        assert old in text
        (self.folder / path).write_text(text.replace(old, new, 1), "utf-8")
