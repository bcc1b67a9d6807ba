"""What one job leaves for the next, when one supervisor runs both."""

import tempfile

import psutil
import pytest

from lessonkit.core.problem import Place
from lessonkit.features.snippets.check import runners_started_for
from lessonkit.runtimes.process.job import Part
from lessonkit.runtimes.process.runner import Program, Runner

LOOK = """
import atexit, os, stat, sys
print(os.listdir(), os.getcwd() == os.environ["HOME"], [oct(os.lstat(p).st_mode) for p in (".", "snippet.py")])
print(sorted(os.environ), sorted(globals()), atexit._ncallbacks(), sys.stdin.read(), "psutil" in sys.modules)
"""


@pytest.fixture(scope="module")
def printed():
    with Runner() as runner:

        def printed(code, network=False, files=()):
            part = Part(file="snippet.py", code=code, examples=None, raises="")
            outcome = runner.run(Program(Place("page.md"), [part], [], dict(files), "", None, network)).outcome
            assert [note["kind"] for note in outcome["notes"]] == ["returned", "finished"], outcome
            return outcome["stdout"]

        yield printed


@pytest.mark.parametrize(
    "code",
    [
        "open('.hidden', 'w')",
        "os.chmod('.', 0o500)",
        "os.chmod('snippet.py', 0o400)",
        "os.rename('snippet.py', 'other.py')",
        "os.remove('snippet.py'); os.makedirs('snippet.py/inside')",
        "shutil.rmtree(work)",
        "shutil.rmtree(work); open(work, 'w')",
        "shutil.rmtree(work); os.symlink(OTHER, work)",
        "import atexit, time; atexit.register(int); os.environ['A'] = 'a'; time.sleep(0.3)",
    ],
)
def test_a_job_finds_nothing_of_the_one_before(printed, code, tmp_path):
    (tmp_path / "own").write_text("a")
    first = printed(LOOK)
    assert first.startswith("['snippet.py'] True")
    printed(f"import os, shutil\nwork, OTHER = os.getcwd(), {str(tmp_path)!r}\n{code}")
    assert printed(LOOK) == first
    assert [file.name for file in tmp_path.iterdir()] == ["own"]


def test_a_job_that_could_not_start_leaves_no_files(printed, tmp_path):
    with pytest.raises(FileNotFoundError):
        printed("pass", files={"first.py": __file__, "second.py": str(tmp_path / "absent")})
    assert printed(LOOK).startswith("['snippet.py'] True")


def test_only_a_block_that_may_go_online_has_the_sdk_load_certificates(printed):
    code = "import anthropic, os\nprint('SSL_CERT_DIR' in os.environ)"
    assert [printed(code), printed(code, network=True)] == ["True\n", "False\n"]


def test_a_supervisor_that_was_started_ahead_and_never_used_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = psutil.Process().children()
    with runners_started_for(["```python\nimport anthropic\n```"], None) as [runner]:
        assert list(runner.loaded) == [("anthropic",)]
        assert len(list(tmp_path.iterdir())) == 1
        [supervisor] = (each for each in psutil.Process().children() if each not in before)
    assert (supervisor.is_running(), list(tmp_path.iterdir())) == (False, [])
