import shutil
import subprocess

import pytest

from sites import BIN, ROOT, Site


@pytest.mark.parametrize(("present", "missing"), [([], "Python 3.11"), (["python3"], "Node 20")])
def test_setup_names_a_missing_prerequisite(tmp_path, present, missing):
    (tmp_path / "bin").mkdir()
    for program in ("bash", "cat", "cksum", "dirname", *present):
        (tmp_path / "bin" / program).symlink_to(BIN / program if present == [program] else shutil.which(program))
    for name in (
        "scripts/setup",
        "pyproject.toml",
        "package-lock.json",
        "requirements/dev.txt",
        "scripts/vendoring/hook.py",
    ):
        Site(tmp_path).write(name, (ROOT / name).read_bytes())
    done = subprocess.run(
        ["bash", tmp_path / "scripts/setup"], env={"PATH": str(tmp_path / "bin")}, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert f"lessonkit needs {missing}" in done.stderr
    assert "https://" in done.stderr


@pytest.mark.parametrize(("ci", "status", "outcome"), [("", 0, "1 skipped"), ("true", 1, "1 error")])
def test_with_no_chromium_a_browser_test_is_skipped_aloud_and_fails_in_ci(ci, status, outcome):
    test = "tests/browser/test_search.py::test_by_keyboard"
    done = Site(ROOT).run("pytest", "-p", "no:cacheprovider", test, LESSONKIT_CHROMIUM="absent", CI=ci)
    assert done.returncode == status
    assert outcome in done.stdout
    assert "sudo apt-get install chromium" in done.stdout
