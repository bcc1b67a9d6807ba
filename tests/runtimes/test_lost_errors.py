"""An error that never reaches the code that started the work fails the snippet, at its line."""

import pytest

from sites import Site, block

ZERO, VALUE = "ZeroDivisionError: division by zero", "ValueError: invalid literal for int() with base 10: 'x'"
BAD = "def bad(*_):\n    1 / 0  #!\n"
ASYNC_BAD = "import asyncio\nasync def bad():\n    1 / 0  #!\n"
THREADS = "from concurrent.futures import *\n"
POOL = "import multiprocessing as m\n"


def in_loop(*lines):
    body = "".join(f"    {line}\n" for line in (*lines, "await asyncio.sleep(0.05)"))
    start = "import asyncio\nasync def main():\n    global kept\n    loop = asyncio.get_running_loop()\n"
    return f"{start}{body}asyncio.run(main())"


# The code, with "#!" on the line to blame, and the message. None means that it passes.
CASES = {
    "task-kept": (ASYNC_BAD + in_loop("kept = asyncio.create_task(bad())"), ZERO),
    "task-unlogged": ("import logging\nlogging.disable()\n" + ASYNC_BAD + in_loop("asyncio.create_task(bad())"), ZERO),
    "task-elsewhere": (in_loop("asyncio.create_task(asyncio.to_thread(int, 'x'))  #!"), VALUE),
    "task-waited": (ASYNC_BAD + in_loop("await asyncio.wait([asyncio.create_task(bad())])"), ZERO),
    "task-gathered": (ASYNC_BAD + in_loop("await asyncio.gather(bad(), return_exceptions=True)"), None),
    "task-asked": (ASYNC_BAD + in_loop("kept = asyncio.create_task(bad())") + "\nkept.exception()", None),
    "task-handler": (ASYNC_BAD + in_loop("loop.set_exception_handler(print)", "loop.create_task(bad())"), None),
    "task-cancelled": (in_loop("kept = asyncio.create_task(asyncio.sleep(9))"), None),
    "callback": (BAD + in_loop("loop.call_soon(bad)"), ZERO),
    "callback-elsewhere": (in_loop("loop.call_later(0, int, 'x')  #!"), VALUE),
    "executor": (in_loop("loop.run_in_executor(None, int, 'x')  #!"), VALUE),
    "unawaited": ("async def f(): pass\nf()  #!", "RuntimeWarning: coroutine 'f' was never awaited"),
    "unawaited-kept": ("async def f(): pass\nkept = f()  #!", "RuntimeWarning: coroutine 'f' was never awaited"),
    "unawaited-library": (
        "import warnings\nwarnings.simplefilter('ignore')\n" + in_loop("asyncio.sleep(1)  #!"),
        "RuntimeWarning: coroutine 'sleep' was never awaited",
    ),
    "closed-coroutine": ("async def f(): pass\nf().close()", None),
    "thread-silent": (
        "import io, sys, threading\nsys.stderr = io.StringIO()\n" + BAD + "threading.Timer(0, bad).start()",
        ZERO,
    ),
    "thread-hook": ("import threading\nthreading.excepthook = print\n" + BAD + "threading.Timer(0, bad).start()", None),
    "future": (THREADS + BAD + "ThreadPoolExecutor().submit(bad)", ZERO),
    "future-elsewhere": (THREADS + "ThreadPoolExecutor().submit(int, 'x')  #!", VALUE),
    "future-waited": (THREADS + BAD + "wait([ThreadPoolExecutor().submit(bad)], return_when=FIRST_EXCEPTION)", ZERO),
    "future-callback": (THREADS + BAD + "ThreadPoolExecutor().submit(int).add_done_callback(bad)", ZERO),
    "future-asked": (THREADS + BAD + "ThreadPoolExecutor().submit(bad).exception()", None),
    "map-unread": (THREADS + BAD + "ThreadPoolExecutor().map(bad, 'ab')", ZERO),
    "map-caught": (THREADS + BAD + "try: list(ThreadPoolExecutor().map(bad, 'abc'))\nexcept Exception: pass", None),
    "worker": (THREADS + BAD + "with ProcessPoolExecutor(1) as p: p.submit(bad)", ZERO),
    "worker-result": (THREADS + BAD + "with ProcessPoolExecutor(1) as p: p.submit(bad).result()", ZERO),
    "pool": (POOL + BAD + "with m.Pool(1) as p: p.apply_async(bad).wait()", ZERO),
    "pool-imap": (POOL + BAD + "p = m.Pool(1)\np.imap(bad, 'a')\np.close()\np.join()", ZERO),
    "pool-callback": (POOL + BAD + "with m.Pool(1) as p: p.apply_async(bad, error_callback=print).wait()", None),
    "pool-caught": (POOL + BAD + "with m.Pool(1) as p:\n    try: p.map(bad, 'abc')\n    except Exception: pass", None),
    "process-spawned": (
        POOL + BAD + "if __name__ == '__main__': m.get_context('spawn').Process(target=bad).start()",
        ZERO,
    ),
    "process-elsewhere": (POOL + "m.Process(target=int, args='x').start()  #!", VALUE),
    "process-status": (POOL + BAD + "p = m.Process(target=bad)\np.start()\np.join()\nprint(p.exitcode)", None),
    "fork": ("import os\nif not os.fork():\n    1 / 0  #!\nos.wait()", ZERO),
    "fork-status": ("import os, sys\nif not os.fork():\n    sys.exit(3)\nassert os.wait()[1] == 3 << 8", None),
    "program": ("import subprocess\nsubprocess.run(['python', '-c', '1/0'])  #!", ZERO),
    "program-by-shell": ("import os\nos.system('python -c 1/0')  #!", ZERO),
    "program-status": ("import subprocess\nprint(subprocess.run(['python', '-c', '1/0']).returncode)", None),
    "program-that-just-fails": ("import subprocess\nsubprocess.run(['false'])", None),
    "finalizer": ("class A:\n    def __del__(self):\n        1 / 0  #!\nA()", ZERO),
    "submodule": ("import importlib\nimportlib.util  #!", "AttributeError: module 'importlib' has no attribute 'util'"),
    "submodule-of-a-module-of-ours": (
        "import ctypes\nctypes.util  #!",
        "AttributeError: module 'ctypes' has no attribute 'util'",
    ),
    "submodule-in-a-session": (
        ">>> import importlib\n>>> importlib.util  #!",
        "AttributeError: module 'importlib' has no attribute 'util'",
    ),
    "submodule-before-the-sdk": (
        "import urllib\nurllib.parse  #!\nimport anthropic",
        "AttributeError: module 'urllib' has no attribute 'parse'",
    ),
    "submodule-of-the-sdk": ("import anthropic\nanthropic.types.Message", None),
}


@pytest.fixture(scope="module", params=["", "1"], ids=["fork", "fresh"])
def checked(request, tmp_path_factory):
    site = Site.plain(tmp_path_factory.mktemp("site"))
    for name, (code, _) in CASES.items():
        site.write(f"docs/{name}.md", block(code))
    return site, site.problems("snippets", LESSONKIT_NO_FORK=request.param)


@pytest.mark.parametrize("name", CASES)
def test_verdict(name, checked):
    (site, problems), path, message = checked, f"docs/{name}.md", CASES[name][1]
    found = [(each["line"], each["message"].partition("\n")[0]) for each in problems if each["path"] == path]
    assert found == ([(site.line_of(path, "#!"), message)] if message else [])


def test_a_lesson_can_show_a_lost_error_on_purpose(site):
    site.write("docs/index.md", block("async def f(): pass\nf()", "raises=RuntimeWarning"))
    assert site.check("snippets")["snippets"]["passed"] == 1


WRONG_ARGUMENTS = (
    "Invalid arguments for function look: city: Missing required argument; town: Unexpected keyword argument"
)
RUNNER = """
import anthropic, logging
logging.disable()
@anthropic.beta_tool
def look(city: str) -> str:
    "Look."
    {}
anthropic.Anthropic().beta.messages.tool_runner(
    model="claude-opus-5", max_tokens=9, max_iterations=1, tools=[look], messages=[{{"role": "user", "content": "a"}}]
).until_done()
"""


@pytest.mark.parametrize(
    ("body", "given", "problems"),
    [
        ("return absent", "city", [(8, "a tool raised NameError: name 'absent' is not defined")]),
        ("return city", "town", [(3, f"a tool raised ValueError: {WRONG_ARGUMENTS}")]),
        ("try: 1 / 0\n    except Exception: return city", "city", []),
        ("raise anthropic.lib.tools.ToolError('no')", "city", []),
    ],
)
def test_a_tool_whose_result_is_never_sent(site, body, given, problems):
    site.write("docs/index.md", block(RUNNER.format(body), "replies=a"))
    site.write("docs/replies/a.yml", f"replies: [calls: [{{tool: look, input: {{{given}: a}}}}]]")
    found = site.problems("snippets", "--update")
    assert [(each["line"], each["message"].partition("\n")[0]) for each in found] == problems
