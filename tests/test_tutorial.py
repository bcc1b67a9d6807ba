"""Follows docs/guide/tutorial.md from top to bottom, with its own commands and files."""

import re
import subprocess

import yaml

from sites import ENVIRONMENT, ROOT, Site, fetch

TUTORIAL = (ROOT / "docs/guide/tutorial.md").read_text("utf-8")
FENCE = re.compile(r'^(`{3,})(\w+)(?: title="(.*?)")?\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^## (?:\d\.|Go on) .*$", re.MULTILINE)
ADDRESS = "https://YOU.github.io/my-course/"
LESSON = "module-1/first-lesson/"


class Author(Site):
    """At a terminal, where a folder of bare repositories stands for the account on GitHub."""

    def __init__(self, home):
        super().__init__(home)
        self.environment = ENVIRONMENT | {"HOME": str(home), "GIT_CONFIG_NOSYSTEM": "1", "GIT_ALLOW_PROTOCOL": "file"}
        self.type("git config --global user.name Author && git config --global user.email author@example.org")
        self.type('git config --global "url.$HOME/remote/.insteadOf" https://github.com/YOU/')
        self.type("git init --bare -b main remote/my-course.git")

    def type(self, command):
        if command.startswith("cd "):
            self.root /= command.removeprefix("cd ")
            return ""
        if command == "mkdocs serve":
            # The preview's log must not end up in the author's commit.
            self.type("cp -R . ../preview")
            with Site(self.root.parent / "preview").serving() as address:
                return fetch(address + LESSON)
        done = subprocess.run(
            ["sh", "-c", command], cwd=self.root, env=self.environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, command + "\n" + done.stdout + done.stderr
        return done.stdout + done.stderr

    def follow(self, section):
        """Gives what the section's commands printed."""
        printed = ""
        for _, language, title, text in FENCE.findall(section):
            if language == "bash":
                printed += "".join(self.type(command) for command in text.splitlines())
            elif title.startswith("End of "):
                self.append(title.removeprefix("End of "), "\n" + text)
            else:
                self.write(title, text)
        return printed


def test_the_tutorial_ends_in_a_published_lesson(tmp_path):
    start, example, exercise, question, translation, publish, go_on = STEP.split(TUTORIAL)[1:]
    author = Author(tmp_path)

    assert "<h1" in author.follow(start)
    author.follow(example)
    assert author.read(f"docs/{LESSON}index.en.md").endswith("```output\npy\n```\n")
    author.follow(exercise)
    assert "6 passed" in author.follow(question)
    assert "outdated" in author.follow(translation)
    author.follow(publish)
    author.follow(go_on)
    assert "# Loops" in author.read("docs/module-1/loops/index.en.md")

    author.type("git clone https://github.com/YOU/my-course.git ../runner")
    author.type("cd ../runner")
    steps = yaml.safe_load(author.read(".github/workflows/publish.yml"))["jobs"]["build"]["steps"]
    [build] = [step["run"] for step in steps if "SITE_URL" in step.get("env", {})]
    author.type(f"export SITE_URL={ADDRESS}; {build}")

    assert f"`{ADDRESS}{LESSON}`" in publish
    for folder, title in {"": "Slices", "es/": "Rebanadas"}.items():
        page = author.read(f"site/{folder}{LESSON}index.html")
        assert ADDRESS + folder + LESSON in page
        assert all(part in page for part in (title, "first-three", "slice-end"))
