"""Blocks that continue one another: one process, and a verdict for each."""

import pytest

from sites import Site, as_text, block

CONTINUE = "---\nlessonkit: {continue: true, await: true}\n---\n\n"


def output(text):
    return f"```output\n{text}\n```\n\n"


def counting(file):
    return block(f"open({str(file)!r}, 'a').write('x')")


# Each page, with "#!" on each line to blame, and words of each verdict.
CASES = {
    "state": (block("a = 1\nprint('one')") + output("one") + block("print(a + 1)") + output("2"), []),
    "own-output": (
        block("def say(): print('one')") + block("a = 1\nsay()  #!") + output("two") + block("say()") + output("one"),
        ["output differs"],
    ),
    "goes-on": (
        block("a = 1\n1 / 0  #!\nb = 2") + block("assert a") + block("b  #!") + block("c  #!"),
        ["ZeroDivision", "would have defined it", "Define the name"],
    ),
    "killers": (
        block("import os, ctypes\na = 1")
        + block("os._exit(0)  #!")
        + block("a += 1")
        + block("ctypes.string_at(0)  #!")
        + block("print(a)")
        + output("2")
        + block("[][0]  #!"),
        ["os._exit", "crashed", "IndexError"],
    ),
    "own-limit": (
        block("import time\ntime.sleep(1.2)") + block("while True: pass  #!", "timeout=1") + block("time.sleep(1.2)"),
        ["timed out after 1 s"],
    ),
    "own-output-limit": (
        block("print('x' * 600_000)") * 3 + block("while True: print('x' * 999)  #!") + block("print(1)") + output("1"),
        ["1 MB"],
    ),
    "own-input": (block("input()  #!") + block("assert input() == 'a'", "input=a"), ["EOFError"]),
    "own-files": (block("open('data.txt')  #!") + block("open('data.txt')", "files=data.txt"), ["FileNotFound"]),
    "missing-file": (
        block("a = 1") + block("pass", "files=absent input=#!") + block("assert a"),
        ["there is no file"],
    ),
    "raises": (block("a = 1\n{}[a]", "raises=KeyError") + block("a  #!", "raises=KeyError"), ["should raise"]),
    "exit-at-end": (block("import sys\nsys.exit(0)") + block("1 / 0  #!"), ["ZeroDivision"]),
    "session": (block("a = 1") + block(">>> a  #!\n2") + block(">>> a\n1"), ["gives '1'"]),
    "afresh": (block("a = 1") + block("a  #!", "continue=false"), ["NameError"]),
    "past-others": (
        block("a = 1")
        + "".join(block("a = 2", each) for each in ("skip=no", "compile", "leave_out"))
        + block("1 / (a - 2)"),
        [],
    ),
    "branches": (
        block("a = []", "name=start") + block("a += [1]") + block("assert a == []", "continue=start"),
        [],
    ),
    "usage": (block("import sys\nassert sys.argv[0].endswith('/snippet.py')") * 2, []),
    "thread-spans": (
        block("import threading\nstop = threading.Event()\nthreading.Thread(target=stop.wait).start()")
        + block("stop.set()"),
        [],
    ),
    "thread-left": (
        block("import threading, time\ndef wait():\n    time.sleep(99)  #!\nthreading.Thread(target=wait).start()")
        + block("print(1)", "timeout=1")
        + output("1"),
        ["thread is still running"],
    ),
    "thread-of-a-failure": (
        block("import threading\nthreading.Thread(target=threading.Event().wait).start()\n1 / 0  #!") + block("pass"),
        ["ZeroDivision"],
    ),
    "child-of-a-failure": (
        block("import subprocess\nchild = subprocess.Popen(['sleep', '99'])\n1 / 0  #!") + block("pass"),
        ["ZeroDivision"],
    ),
    "lost-later": (
        block(
            "import threading\ngo = threading.Event()\nt = threading.Thread(target=lambda: go.wait() / 0)\nt.start()",
            "raises=ZeroDivisionError",
        )
        + block("go.set()\nt.join()"),
        [],
    ),
    "never-awaited": (block("async def f(): pass\nkept = f()  #!") + block("pass"), ["never awaited"]),
    "unscripted": (
        block("import os, urllib.request as r\nurl = os.environ['ANTHROPIC_BASE_URL'] + '/v1/nothing'")
        + block("r.urlopen(url)  #!")
        + block("assert url"),
        ["the API would refuse"],
    ),
    "unplayed": (block("a = 1  #!", "replies=unplayed") + block("assert a"), ["without using reply 1"]),
    "one-loop": (
        block("import asyncio\nloop = asyncio.get_running_loop()\ntask = asyncio.create_task(asyncio.sleep(0.01, 7))")
        + block("print(asyncio.run(asyncio.sleep(0, 'own')))")
        + output("own")
        + block("print(await task, asyncio.get_running_loop() is loop)\nprint(asyncio.run(asyncio.sleep(0, 8)))")
        + output("7 True\n8")
        + block(">>> await asyncio.sleep(0, 9)\n9"),
        [],
    ),
    "await-error": (
        block("import asyncio\nawait asyncio.sleep(0)\n1 / 0  #!") + block("await asyncio.sleep(0)"),
        ["ZeroDivision"],
    ),
    "await-lost": (
        block("import asyncio\nasync def f():\n    1 / 0  #!\ntask = asyncio.create_task(f())\nawait asyncio.sleep(0)")
        + block("pass"),
        ["ZeroDivision"],
    ),
    "await-context": (
        block("import asyncio, decimal\nawait asyncio.sleep(0)\ndecimal.getcontext().prec = 2")
        + block("assert decimal.getcontext().prec == 2"),
        [],
    ),
    "await-off": (
        block("import asyncio\nawait asyncio.sleep(0)  #!", "await=false")
        + block("async with asyncio.Lock(): pass  #!", "await=false"),
        ["'await: true'"] * 2,
    ),
}


@pytest.fixture(scope="module", params=["", "1"], ids=["fork", "fresh"])
def checked(request, tmp_path_factory):
    site = Site.plain(tmp_path_factory.mktemp("site"))
    site.write("docs/data.txt", "a")
    site.write("docs/replies/unplayed.yml", "replies: [{say: Hello.}]")
    for name, (page, _) in CASES.items():
        site.write(f"docs/{name}.md", CONTINUE + page)
    return site, site.check("snippets", LESSONKIT_NO_FORK=request.param)


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name, checked):
    site, report = checked
    path = f"docs/{name}.md"
    found = [problem for problem in report["problems"] if problem["path"] == path]
    blamed = [number for number, line in enumerate(site.read(path).split("\n"), 1) if "#!" in line]
    assert [problem["line"] for problem in found] == blamed, found
    for problem, words in zip(found, CASES[name][1], strict=True):
        assert words in as_text(problem)


def test_only_the_blocks_to_blame_count_as_failed(checked):
    assert checked[1]["snippets"]["failed"] == sum(len(words) for _, words in CASES.values())


@pytest.mark.parametrize(("top", "marker"), [(CONTINUE, ""), ("", "continue")], ids=["default", "markers"])
def test_a_page_runs_once(site, tmp_path, top, marker):
    site.write("docs/index.md", top + counting(runs := tmp_path / "runs") + block("pass", marker) * 20)
    assert site.check("snippets")["snippets"]["passed"] == 21
    assert runs.read_text() == "x"
    assert "21 passed" in site.run("pytest", "--lessonkit=mkdocs.yml").stdout
    assert runs.read_text() == "xx"


def test_an_update_runs_a_page_twice_and_gives_each_block_its_output(site, tmp_path):
    page = (
        CONTINUE + counting(runs := tmp_path / "runs") + block("a = 1\nprint(a)") + "{}" + block("print(a + 1)") + "{}"
    )
    page = page.replace("{c", "{{c").replace("true}", "true}}")
    site.write("docs/index.md", page.format(output("old"), output("old")))
    site.check("snippets", "--update")
    assert site.read("docs/index.md") == page.format(output("1"), output("2"))
    assert runs.read_text() == "xx"


def test_run_shows_one_block_whatever_happened_before_it(site):
    before = block("import os\nprint('first')\na = 7") + block("1 / 0") + block("os._exit(1)")
    site.write("docs/index.md", CONTINUE + before + block("print(a)", "name=last") + block("print('later')"))
    assert site.lessonkit("run", "last") == "7\n"
