import signal
import subprocess

import psutil
import pytest

from devtools.hosting import QuietHandler, serving
from sites import BIN, ENVIRONMENT, Site, as_text, block, wait_until

# Each case: its marker, its code with "#!" on the line to blame, and words of the verdict. None means it passes.
CASES = {
    "main": ("", "assert __name__ == '__main__'\nimport inspect\ndef f(): pass\ninspect.getsource(f)", None),
    "chdir": ("", "import os\nopen('left', 'w')\nos.chdir('/')", None),
    "patches": ("", "import builtins, json, os\njson.dumps = os.write = builtins.len = builtins.open = None", None),
    "unaffected": ("", "import json, os\nassert os.listdir() == ['snippet.py'] and json.dumps(len('a')) == '1'", None),
    "closes-stdout": ("", "import sys\nprint(1)\nsys.stdout.close()", None),
    "exit-at-end": ("", "import sys\nif __name__ == '__main__':\n    sys.exit(0)", None),
    "exit-early": ("", "import sys\nsys.exit(0)  #!\nassert False", "SystemExit"),
    "exit-failing": ("", "import sys\nsys.exit(3)  #!", "SystemExit: 3"),
    "os-exit": ("", "import os\nos._exit(0)  #!", "os._exit(0)"),
    "posix-exit": ("", "import posix  #!\nposix._exit(0)", "ended early"),
    "crash": ("", "import ctypes\nctypes.string_at(0)  #!", "crashed"),
    "killed": ("", "import os  #!\nos.kill(os.getpid(), 9)", "crashed"),
    "interrupt": ("", "a = 1\nraise KeyboardInterrupt  #!", "KeyboardInterrupt"),
    "syntax": ("", "a = 1\nb = = 2  #!", "SyntaxError"),
    "recursion": ("", "def f():\n    f()  #!\nf()", "RecursionError"),
    "input": ("", "a = 1\ninput()  #!", "input="),
    "given-input": (r'input="Ana\nç"', "assert (input(), input()) == ('Ana', 'ç')", None),
    "loop": ("timeout=2", "a = 1\nwhile True: pass  #!", "timed out after 2 s"),
    "output": ("", "a = 1\nwhile True: print('x' * 999)  #!", "1 MB of output"),
    "memory": ("", "import time\na = []\nwhile True: a.append(b'x' * 10**8); time.sleep(.01)  #!", "2 GB of memory"),
    "thread": (
        "timeout=2",
        "import threading, time\ndef wait():\n    time.sleep(99)  #!\nthreading.Thread(target=wait).start()",
        "thread is still running",
    ),
    "thread-error": (
        "",
        "import threading\ndef f():\n    1 / 0  #!\nthreading.Thread(target=f).start()",
        "ZeroDivision",
    ),
    "thread-error-elsewhere": (
        "",
        "import threading\nthreading.Thread(target=int, args='x').start()  #!",
        "ValueError",
    ),
    "daemon": ("", "import threading, time\nthreading.Thread(target=time.sleep, args=[99], daemon=True).start()", None),
    "child": (
        "",
        "import subprocess\nsubprocess.Popen(['sleep', '9871'], start_new_session=True)  #!",
        "child process",
    ),
    "pool": (
        "",
        "import multiprocessing\ndef f(n): return n\nif __name__ == '__main__':\n"
        "    with multiprocessing.Pool(2) as pool:\n        assert pool.map(f, [1]) == [1]",
        None,
    ),
    "asyncio": ("", "import asyncio\nasyncio.run(asyncio.to_thread(print))", None),
    "raises": ("raises=LookupError", "{}['a']", None),
    "raises-other": ("raises=KeyError", "1 / 0  #!", "ZeroDivisionError"),
    "raises-nothing": ("raises=KeyError", "a = 1  #!", "should raise KeyError"),
    "secret": (
        "",
        "import os\nassert 'real-secret' not in str(os.environ) + open('/proc/self/environ').read()\n"
        "assert os.environ['ANTHROPIC_BASE_URL'].startswith('http://127.0.0.1:')",
        None,
    ),
    "session": ("", ">>> a = [1]\n>>> a\n[1]\n>>> a[3]\nTraceback (most recent call last):\nIndexError: ...", None),
    "exit-in-branch": ("", "import sys\ntry:\n    sys.exit(0)  #!\n    1 / 0\nfinally:\n    pass", "SystemExit"),
    "unittest": (
        "",
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): assert 0, 'why'\nunittest.main()  #!",
        "AssertionError: why",
    ),
    "lost-task": (
        "",
        "import asyncio\nasync def f():\n    1 / 0  #!\nasync def main():\n"
        "    asyncio.create_task(f())\n    await asyncio.sleep(0)\nasyncio.run(main())",
        "ZeroDivisionError",
    ),
    "task-group": (
        "",
        "import asyncio\nasync def f():\n    1 / 0  #!\nasync def main():\n"
        "    async with asyncio.TaskGroup() as group:\n        group.create_task(f())\nasyncio.run(main())",
        "ZeroDivisionError",
    ),
    "lost-child": ("", "import multiprocessing as m\ndef f():\n    1 / 0  #!\nm.Process(target=f).start()", "ZeroDiv"),
    "lost-at-exit": ("", "import atexit\n@atexit.register\ndef f():\n    1 / 0  #!", "ZeroDivisionError"),
    "logged-error": ("", "import logging\ntry:\n    1 / 0\nexcept ArithmeticError:\n    logging.exception('a')", None),
    "keyword": ("", "def f(): pass\nf(**{'b': 1})  #!\nb = 3", "unexpected keyword"),
    "raises-alias": ("raises=IOError", "open('absent')", None),
    "session-as-pasted": (
        "",
        "# A comment\n>>> import sys\n>>> out = sys.stdout\n>>> print('a\\n\\nb', end=' ', file=out)\na\n\nb\n"
        ">>> 1 / 0  # doctest: +SKIP\n>>> 1 +\n    ^\nSyntaxError: invalid syntax\n>>> exit()",
        None,
    ),
    "session-expected": ("raises=ValueError", ">>> int('x')", None),
    "session-extra": ("", ">>> 1  #!\n1\n\nWRONG", "WRONG"),
    "session-wrong": ("", ">>> a = 1\n>>> a + 1  #!\n3", "gives '2', but the page shows '3'"),
    "session-raises": ("", ">>> a = 1\n>>> a / 0  #!\n3", "ZeroDivisionError"),
    "session-comment-output": ("", ">>> # nothing  #!\nWRONG", "the page shows 'WRONG'"),
    "session-above-traceback": (
        "",
        ">>> print('right'); int('x')  #!\nWRONG\nTraceback (most recent call last):\nValueError: ...",
        "WRONG",
    ),
    "session-above-error": ("", ">>> print('right'); 1 / 0  #!\nWRONG\nZeroDivisionError: ...", "WRONG"),
    "session-hides-output": ("", ">>> print('a'); 1 / 0  #!\nTraceback (most recent call last):\nZero...", "gives 'a"),
    "session-in-traceback": ("", ">>> 1 / 0  #!\nTraceback (most recent call last):\nWRONG\nZeroDiv...", "WRONG"),
    "session-output-and-error": (
        "",
        ">>> try: print('a'); {}[1]\n... except KeyError: int('x')\na\nTraceback (most recent call last):\n  File x\n"
        "KeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\n"
        "Traceback (most recent call last):\n  ...\nValueError: invalid ...\n\n# A remark\n>>>",
        None,
    ),
    "session-exit-output": ("", ">>> exit()  #!\nWRONG", "WRONG"),
    "session-malformed": ("", ">>> a = 1\n>>>a  #!", "lacks blank"),
}


@pytest.fixture(scope="module", params=["", "1"], ids=["fork", "fresh"])
def checked(request, tmp_path_factory):
    site = Site.plain(tmp_path_factory.mktemp("site"))
    for name, (marker, code, _) in CASES.items():
        site.write(f"docs/{name}.md", "# Title\n\n" + block(code, marker))
    (site.root / "tmp").mkdir()
    environment = {"LESSONKIT_NO_FORK": request.param, "ANTHROPIC_API_KEY": "real-secret", "TMPDIR": f"{site.root}/tmp"}
    return site, site.check("snippets", **environment)


@pytest.mark.parametrize("name", CASES)
def test_verdict(name, checked):
    site, report = checked
    path, words = f"docs/{name}.md", CASES[name][2]
    found = [as_text(problem) for problem in report["problems"] if problem["path"] == path]
    if words is None:
        assert found == []
    else:
        [problem] = found
        assert problem.startswith(f"{path}:{site.line_of(path, '#!')}: ")
        assert words in problem


def sleepers(seconds):
    return [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", seconds]]


def test_every_case_ran_and_left_nothing(checked):
    site, report = checked
    assert sum(report["snippets"].values()) == len(CASES)
    assert list((site.root / "tmp").iterdir()) == []
    assert sleepers("9871") == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_check_leaves_nothing(site, tmp_path, number):
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    site.write("docs/index.md", block("import os\nos.system('setsid sleep 9872')") * 5)
    command, environment = [BIN / "lessonkit", "check", "snippets"], ENVIRONMENT | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, cwd=site.root, env=environment, stderr=subprocess.PIPE) as process:
        wait_until(lambda: sleepers("9872"))
        process.send_signal(number)
        assert b"Traceback" not in process.communicate(timeout=20)[1]
    assert process.returncode == (-9 if number == signal.SIGKILL else 130)
    assert (sleepers("9872"), list(temporary.iterdir())) == ([], [])


def test_a_snippet_reaches_another_server_only_if_its_block_says_so(site):
    visits = []

    class Other(QuietHandler):
        def do_GET(self):
            visits.append(self.path)
            self.send_response(204)
            self.end_headers()

    with serving(Other) as origin:
        code = "import urllib.request\ntry:\n    urllib.request.urlopen('{}')\nexcept OSError:\n    pass"
        site.write("docs/index.md", block(code.format(f"{origin}/no")) + block(code.format(f"{origin}/yes"), "network"))
        problem = site.only_problem("snippets")
    assert problem.startswith(f"docs/index.md:4: blocked a connection to {origin.removeprefix('http://')}")
    assert visits == ["/yes"]


def test_blocks_are_independent_unless_they_continue(site):
    page = block("def half(n):\n    return 1 / n", "name=tools") + block("half") + block("half(0)", "continue=tools")
    site.write("docs/index.md", page)
    in_half, alone = map(as_text, site.problems("snippets"))
    assert alone.startswith("docs/index.md:8: NameError")
    assert in_half.startswith("docs/index.md:4: ZeroDivisionError")
    assert 'File "docs/index.md", line 13, in <module>\n    half(0)' in in_half


def test_skips_are_counted_and_listed(site):
    site.write("docs/index.md", block("1 / 0", "Skip=“needs a GPU”"))
    printed = site.lessonkit("check", "snippets")
    assert "docs/index.md:3: skipped: needs a GPU" in printed
    assert "0 passed, 0 failed, 1 skipped" in printed


def test_a_file_to_supply_must_be_in_the_project(site, tmp_path):
    (tmp_path / "outside.txt").write_text("a")
    site.write("docs/index.md", block("pass", "files=../../outside.txt"))
    assert site.only_problem("snippets").startswith("docs/index.md:1: there is no file")
