import subprocess
import sys

from sites import BIN, LESSON, ROOT, Site, block


def test_the_wheel_works_in_a_new_environment_with_no_node_and_no_extras(tmp_path):
    def run(*command):
        subprocess.run(command, cwd=ROOT, check=True)

    environment = tmp_path / "venv"
    run(BIN / "hatchling", "build", "--target=wheel", "--directory", tmp_path)
    run(BIN / "uv", "venv", "--quiet", "--python", sys.executable, environment)
    wheel = next(tmp_path.glob("*.whl"))
    run(BIN / "uv", "pip", "install", "--quiet", "--python", environment, "-c", "requirements/site.txt", wheel)

    def installed(site, program, *arguments, status=0):
        done = site.run(environment / "bin" / program, *arguments, PATH=str(environment / "bin"))
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    installed(Site(tmp_path), "lessonkit", "new", "site", "course")
    course = Site(tmp_path / "course")
    installed(course, "mkdocs", "build", "--strict")
    assert "9 passed" in installed(course, "lessonkit", "check", "--strict")
    assert {"assets/lesson.css", "es/pagefind/pagefind.js", "assets/runtime/python.bin"} <= course.files("site").keys()
    for bundle, package in {"codemirror": "@codemirror/view", "fsrs": "ts-fsrs"}.items():
        assert f"{bundle}.LICENSE.txt" in course.read(f"site/assets/vendor/{bundle}.js")
        assert package in course.read(f"site/assets/vendor/{bundle}.LICENSE.txt")
    assert 'aria-roledescription="flowchart"' in course.read("site/modulo-1/primeira-licao/index.html")
    assert {".gitignore", ".github/workflows/publish.yml"} <= course.files().keys()

    course.append(f"{LESSON}.pt.md", "\n[a](http://127.0.0.1:1/)\n\n" + block("import anthropic"))
    assert 'pip install ".[sdks]"' in installed(course, "lessonkit", "check", "snippets", status=1)
    assert 'pip install ".[online]"' in installed(course, "lessonkit", "check", "links", "--online", status=2)
