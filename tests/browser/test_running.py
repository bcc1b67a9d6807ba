"""What a program can do in the page, and what its reader is told."""

import json

import pytest
from playwright.sync_api import expect

from lessonkit.runtimes.browser.support import available_modules
from reading import LESSON, scrolls_sideways, violations
from running import ASYNC_OUTPUT, ASYNC_PROGRAM, ASYNC_REPLIES, CALL, START


class Runner:
    def __init__(self, page):
        self.page, self.results = page, page.locator(".snippet .results").first
        self.samp, self.field = self.results.locator(".output samp"), self.results.get_by_role("textbox")

    def start(self, code, **job):
        self.page.evaluate(START, {"code": code, **job})

    def answer(self, text):
        self.page.wait_for_function("window.outcome || phase === 'waiting'", timeout=90_000)
        assert not self.page.evaluate("outcome"), self.output
        self.field.fill(text)
        self.field.press("Enter")

    def outcome(self):
        return self.page.wait_for_function("window.outcome", timeout=90_000).json_value()

    def run(self, code, **job):
        self.start(code, **job)
        return self.outcome()

    def change(self, original, old, new, replies, **job):
        assert old in original
        return self.run(original.replace(old, new), original=original, replies=replies, **job)

    @property
    def output(self):
        return self.samp.text_content().strip()

    @property
    def notices(self):
        return {
            each.get_attribute("class").rpartition("is-")[2]: " ".join(each.inner_text().split())
            for each in self.results.get_by_role("note").all()
        }


@pytest.fixture(scope="module")
def runner(browser, home):
    """Shared, so that Python starts once."""
    with browser.new_context(viewport={"width": 375, "height": 800}) as context:
        page = context.new_page()
        page.goto(f"{home}en/{LESSON}")
        yield Runner(page)


AGENT = """\
import anthropic

@anthropic.beta_tool
def lookup(order: str) -> str:
    "Look up an order."
    return "shipped"

try:
    reply = anthropic.Anthropic().beta.messages.tool_runner(
        model="claude-opus-5",
        max_tokens=100,
        tools=[lookup],
        messages=[{"role": "user", "content": "Where is order 4412?"}],
    ).until_done()
    print(reply.content[-1].text)
except anthropic.BadRequestError:
    print("refused")
"""
REPLIES = [CALL, {"say": "4412 has shipped."}]
MISTAKE = """\
import anthropic
try:
    anthropic.Anthropic().messages.create(model="claude-opus-5", max_tokens=9, messages=[])
except:
    print("refused")
finally:
    print("after")
"""


def test_asyncio_and_the_asynchronous_client_work(runner):
    runner.start(ASYNC_PROGRAM, replies=ASYNC_REPLIES)
    runner.answer("Zoë")
    assert (runner.outcome()["message"], runner.output) == ("Finished.", ASYNC_OUTPUT)
    assert "asyncio" in available_modules()


def test_a_loop_that_fails_or_can_never_end_says_so_and_spares_the_next_run(runner):
    start = "import asyncio\nasync def fail():\n    1 / 0\nasync def main():\n"
    group = "    async with asyncio.TaskGroup() as group:\n        group.create_task(fail())\n"
    assert runner.run(f"{start}{group}asyncio.run(main())")["line"] == 3
    assert "ZeroDivisionError" in runner.notices["error"]
    assert "asyncio/" not in runner.output
    assert runner.run(f"{start}    await asyncio.Event().wait()\nasyncio.run(main())")["ended"] == "error"
    assert "would never end" in runner.notices["error"]
    assert runner.run(AGENT, replies=REPLIES)["message"] == "Finished."


def test_input_asks_the_reader_and_the_program_goes_on_as_it_was(runner):
    code = """\
import random, sys, time, uuid
def chance():
    time.sleep(0.01)
    return random.random(), uuid.uuid4().hex, time.time(), time.monotonic()
first = chance()
print(first)
while True:
    try:
        name = input("Name? ")
        break
    except BaseException:
        print("caught")
second = chance()
print(second)
print(name, repr(sys.stdin.read()), first, second, sep="\\n")
"""
    runner.start(code, input="Ana\n")
    expect(runner.results.get_by_label("Name?")).to_be_focused(timeout=90_000)
    expect(runner.field).to_have_value("")
    expect(runner.results).to_contain_text("In the example, the answer is “Ana”.")
    assert runner.page.evaluate("phase") == "waiting"
    assert violations(runner.page) == []
    runner.answer("<b>Bia</b>")
    runner.answer("")
    runner.results.get_by_role("button", name="End the input").click()
    assert runner.outcome()["ended"] == "finished"
    first, asked, second, *rest = runner.output.split("\n")
    assert (asked, rest) == ("Name? <b>Bia</b>", ["", "", "<b>Bia</b>", "'\\n'", first, second])


def test_the_time_limit_counts_running_and_not_waiting(visit, home):
    runner = Runner(visit(f"{home}en/{LESSON}", before=lambda page: page.clock.install()))
    runner.start("print(input(), end='!')\nwhile True: pass")
    expect(runner.field).to_be_visible(timeout=90_000)
    runner.page.clock.fast_forward("10:00")
    runner.answer("a")
    expect(runner.samp).to_have_text("a\na!")
    runner.page.clock.fast_forward("00:31")
    assert (runner.outcome()["message"], runner.output) == ("Stopped after 30 seconds.", "a\na!")


def test_stop_takes_the_question_away(runner):
    runner.start("input('Sure? ')")
    expect(runner.field).to_be_visible(timeout=90_000)
    runner.page.evaluate("handle.stop()")
    assert (runner.outcome()["ended"], runner.output, runner.field.count()) == ("stopped", "Sure?", 0)


@pytest.mark.parametrize(
    ("old", "new", "line", "told"),
    [
        ("4412", "7", 13, "messages[0].content. In the script Where is order 4412? In your run Where is order 7?"),
        ("max_tokens=100", "max_tokens=200", 11, "in max_tokens. In the script 100 In your run 200"),
        ('"shipped"', '"<i>lost</i>"', 4, "another result. In the script shipped In your run <i>lost</i>"),
        ('return "shipped"', "return 1 / 0", 4, "In your run an error: ZeroDivisionError"),
    ],
)  # fmt: skip
def test_a_reply_that_may_contradict_the_run_comes_with_a_notice(runner, old, new, line, told):
    outcome = runner.change(AGENT, old, new, REPLIES)
    assert (outcome["ended"], outcome["message"]) == ("finished", "Your program left the script.")
    assert runner.output.endswith("4412 has shipped.")
    assert list(runner.notices) == ["script"]
    for part in ("written in advance", f"Line {line}: ", "reply 1", told, "may contradict"):
        assert part in runner.notices["script"]


@pytest.mark.parametrize(
    ("original", "old", "new", "replies", "line", "told"),
    [
        (AGENT, "lookup", "find", REPLIES, 14, "doesn't declare. In the script lookup In your run find"),
        (AGENT, "try:", "try:", [CALL], 14, "one more reply, and the script ends at reply 1."),
        (AGENT, "try:", "try:", [], 14, "this example has no scripted replies"),
        (AGENT, "4412", "7", [{"when": "4412", "say": "a"}], 14, "a prompt containing 4412."),
        (AGENT, "tools=", "tool_choice={'type': 'none'}, tools=", REPLIES, 14, "Reply 1 of the script can't answer"),
        (MISTAKE, "[]", "[{'role': 'user', 'content': 'a'}]", [{"refused": "messages"}], 3, "you mended the mistake"),
        (MISTAKE, "messages.create(model", "models.list() #", [], 3, "GET /v1/models"),
    ],
    ids=["renamed", "one more turn", "no script", "another topic", "unfit", "mended", "another endpoint"],
)
def test_a_request_with_no_reply_stops_the_program_and_invents_no_error(
    runner, original, old, new, replies, line, told
):
    outcome = runner.change(original, old, new, replies)
    assert (outcome["message"], outcome["line"], runner.output) == ("Your program left the script.", line, "")
    assert list(runner.notices) == ["script"]
    assert told in runner.notices["script"]
    assert "stopped there" in runner.notices["script"]


def test_waiting_on_an_idle_session_stops_the_program(runner):
    snippet = runner.page.locator(".snippet[data-name=managed-agents]")
    code, job = snippet.locator("pre > code").first.text_content(), json.loads(snippet.get_attribute("data-run"))
    assert runner.change(code, "    break", "    pass", job["replies"])["ended"] == "error"
    assert "could wait forever" in runner.notices["script"]
    assert "doesn't mean your code is wrong" not in runner.notices["script"]


def test_an_edit_that_sends_the_same_gets_no_notice(runner):
    runner.change(AGENT, '"Where is order 4412?"', '[{"type": "text", "text": "Where is order 4412?"}]', REPLIES)
    assert (runner.output, runner.notices) == ("4412 has shipped.", {})
    runner.change(MISTAKE, "after", "later", [{"refused": "messages"}])
    assert (runner.output, runner.notices) == ("refused\nlater", {})


def test_a_refusal_and_an_error_are_told_apart_from_leaving_the_script(runner):
    assert runner.change(AGENT, '"user"', '"nobody"', REPLIES)["ended"] == "finished"
    assert (runner.output, list(runner.notices)) == ("refused", ["refusal"])
    outcome = runner.run(AGENT.replace('"user"', '"nobody"').replace("BadRequest", "RateLimit"), replies=REPLIES)
    assert (outcome["ended"], outcome["line"], list(runner.notices)) == ("error", 14, ["refusal"])
    assert "BadRequestError" in runner.output
    assert "messages.0.role" in runner.notices["refusal"]

    assert runner.run("print(1)\nif True\n    pass")["line"] == 2
    assert "SyntaxError" in runner.notices["error"]
    assert runner.run(AGENT.replace('"shipped"', f"'{'x' * 900}'") + MISTAKE + "1 / 0", replies=REPLIES)["line"] == 25
    assert list(runner.notices) == ["script", "refusal", "error"]
    borders = "(notices) => notices.map((each) => getComputedStyle(each).borderLeftStyle)"
    assert len(set(runner.results.get_by_role("note").evaluate_all(borders))) == 3
    assert violations(runner.page) == []
    assert not scrolls_sideways(runner.page)


def test_a_graded_run_asks_nobody_and_is_graded_however_it_ends(runner):
    code = "import asyncio\nasync def twice(n): return 2 * n\nprint(input())\n"
    checks = ["output == 'yes\\n'", "asyncio.run(twice(2)) == 4", "calls"]
    outcome = runner.run(code + "1 / 0", input="yes\n", checks=checks)
    assert (outcome["ended"], [check["holds"] for check in outcome["checks"]]) == ("error", [True, True, False])
    outcome = runner.run(code + AGENT, input="yes\n", checks=checks, replies=[CALL])
    assert [check["holds"] for check in outcome["checks"]] == [True, True, True]

    for result, notices in (("lost", []), ("late", ["script"])):
        runner.change(AGENT, '"shipped"', '"lost"', REPLIES, checks=[f"calls[0].result == '{result}'"])
        assert list(runner.notices) == notices


def test_a_run_does_not_see_the_one_before(runner):
    mess = "import anthropic, builtins, os\nbuiltins.left = anthropic.left = os.environ['LEFT'] = 'a' * 10**7\n"
    runner.run(mess + "f = open('left', 'w')\nos.mkdir('/tmp/left')\nos.chdir('/tmp/left')\nanthropic.Anthropic = None")
    look = "import anthropic, builtins, os\nprint('left' in str([dir(builtins), dir(anthropic), os.environ]).lower(), "
    runner.run(look + "os.listdir(), os.listdir('/tmp'))")
    assert runner.output == "False [] []"
    runner.run("import random\nprint(random.random())")
    first = runner.output
    runner.run("import random\nprint(random.random())")
    assert runner.output != first


def test_a_run_that_removes_its_own_folder_spares_the_next(runner):
    assert runner.run("import os\nhome = os.getcwd()\nos.chdir('/')\nos.rmdir(home)")["ended"] == "finished"
    runner.run("import os\nprint(os.listdir())")
    assert runner.output == "[]"


def test_a_module_in_the_programs_folder_comes_before_the_librarys(runner):
    write = "import os, pathlib\nos.mkdir('tomllib')\nfor name in ('wave', 'tomllib/__init__', 'tomllib/_re'):\n"
    write += "    pathlib.Path(f'{name}.py').write_text('print(__name__)')\n"
    runner.run(write + "import wave, tomllib._re")
    assert runner.output.split() == ["wave", "tomllib", "tomllib._re"]
    runner.run("import importlib, tomllib\nprint(importlib.reload(tomllib).loads('a = 1'))")
    assert runner.output == "{'a': 1}"


def test_every_module_that_earns_a_run_button_can_be_imported(runner):
    names = sorted(name for name in available_modules() if not name.startswith("_") and name != "this")
    code = f"for name in {names}:\n    try:\n        __import__(name)\n    except Exception:\n        print(name)"
    assert runner.run(f"import warnings\nwarnings.simplefilter('ignore')\n{code}")["ended"] == "finished"
    assert runner.output == ""


def test_a_flood_of_prints_is_cut_off_and_drawn_in_few_pieces(runner):
    assert "printed too much" in runner.run("while True: print('x')")["message"]
    assert runner.samp.text_content() == "x\n" * 25_000
    assert runner.samp.evaluate("(samp) => samp.childNodes.length") < 5_000
