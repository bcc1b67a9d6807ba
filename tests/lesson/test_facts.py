"""What the lesson says that the SDKs do, beyond what its own snippets show. An upgrade that changes one fails here."""

import pytest

from lesson.programs import AGENT, RUNNER
from sites import ROOT, inventory_of

ACT, DONE, PAUSE = {"calls": [{"tool": "act"}]}, {"say": "Done"}, {"say": "…", "stop_reason": "pause_turn"}
ECHO = {"calls": [{"tool": "Bash", "input": {"command": "echo hi"}}]}
LIMIT = "try:\n    start({})\nexcept ResultError:\n    assert seen[-1].is_error and {}\nelse:\n    assert False"

FACTS = {
    "the schema comes from the signature and the docstring": (
        """
import anthropic
@anthropic.beta_tool
def lookup(order_id: str) -> str:
    "Look up.\\n\\nArgs:\\n    order_id: Its number."
tool = lookup.to_dict()
field = tool["input_schema"]["properties"]["order_id"]
assert (tool["description"].strip(), field["type"], field["description"]) == ("Look up.", "string", "Its number.")""",
        [],
    ),
    "break stops before the tool, even after a whole stream": (
        RUNNER
        + """
for _ in start(): break
for stream in start(stream=True):
    stream.get_final_message()
    break
assert not ran""",
        [ACT, ACT],
    ),
    "break is too late for an eager tool, unlike a gate in it": (
        RUNNER
        + """
from anthropic.lib.tools import ToolError
for stream in start(stream=True, run_tools_eagerly=True):
    stream.get_final_message()
    break
assert ran
@anthropic.beta_tool
def act() -> str:
    "Refuse."
    raise ToolError("denied")
start(stream=True, run_tools_eagerly=True).until_done()""",
        [ACT, {"calls": [{"tool": "act", "error": "denied"}]}, DONE],
    ),
    "the SDK says that eager tools will be the default": (
        """
import anthropic, inspect
source = inspect.getsource(anthropic.resources.beta.messages.Messages.tool_runner)
assert "will be the default" in source.partition("run_tools_eagerly: Run")[2].partition('"' * 3)[0]""",
        [],
    ),
    "the model may finish on the last turn allowed": (
        RUNNER + "assert start(max_iterations=2).until_done().stop_reason == 'end_turn'",
        [ACT, DONE],
    ),
    "continue does not": (RUNNER + "for _ in start(): continue\nassert ran", [ACT, DONE]),
    "append_messages denies and still runs": (
        RUNNER
        + """
runner = start()
for message in runner:
    if message.stop_reason == "tool_use":
        denial = {"type": "tool_result", "tool_use_id": message.content[-1].id, "content": "denied", "is_error": True}
        runner.append_messages(message, {"role": "user", "content": [denial]})
assert ran""",
        [{"calls": [{"tool": "act", "error": "denied"}]}, DONE],
    ),
    "a result can be changed in the loop": (
        RUNNER
        + """
runner = start()
for message in runner:
    if response := runner.generate_tool_call_response():
        response["content"][0]["content"] = "changed"
""",
        [{"calls": [{"tool": "act", "result": "changed"}]}, DONE],
    ),
    "no limit by default": (RUNNER + "start().until_done()\nassert len(ran) == 60", [*[ACT] * 60, DONE]),
    "the runner resumes pause_turn": (RUNNER + "assert start().until_done().stop_reason == 'end_turn'", [PAUSE, DONE]),
    "a resume is an iteration": (
        RUNNER + "assert start(max_iterations=2).until_done().stop_reason == 'pause_turn'",
        [PAUSE, PAUSE],
    ),
    "the runner adds no task budget header": (
        RUNNER
        + """
try:
    start(output_config={"task_budget": {"type": "tokens", "total": 20000}}).until_done()
except anthropic.BadRequestError:
    pass""",
        [{"refused": "task-budgets-2026-03-13"}],
    ),
    "streaming": (
        RUNNER + "assert [s.get_final_message().stop_reason for s in start(stream=True)] == ['tool_use', 'end_turn']",
        [ACT, DONE],
    ),
    "the asynchronous client": (
        "import anthropic, asyncio\nasyncio.run(anthropic.AsyncAnthropic().messages.create("
        "model='claude-opus-5', max_tokens=9, messages=[{'role': 'user', 'content': 'Go'}]))",
        [DONE],
    ),
    "allowed_tools lets Bash run a read-only command": (
        AGENT + "open('order.txt', 'w').close()\nstart(allowed_tools=['Read'])",
        [{"calls": [{"tool": "Bash", "input": {"command": "ls *.txt"}, "result": "order.txt"}]}, DONE],
    ),
    "the subagent tool is Agent, and init lists Task": (
        AGENT
        + """start(agents={'helper': AgentDefinition(description='a', prompt='b')})
[init] = [each.data for each in seen if getattr(each, "subtype", "") == "init"]
assert "Task" in init["tools"] and "Agent" not in init["tools"]""",
        [
            {
                "calls": [
                    {
                        "tool": "Agent",
                        "input": {
                            "subagent_type": "helper",
                            "description": "a",
                            "prompt": "Count to one",
                            "run_in_background": False,
                        },
                    }
                ]
            },
            {"when": "Count to one", "say": "One"},
            DONE,
        ],
    ),
    "max_turns raises": (AGENT + LIMIT.format("max_turns=1", "seen[-1].subtype == 'error_max_turns'"), [ECHO]),
    "max_budget_usd overshoots and raises": (
        AGENT + LIMIT.format("max_budget_usd=0.00001", "seen[-1].total_cost_usd > 0.00001"),
        [ECHO],
    ),
}


def snippets_of(root):
    return inventory_of(root).snippets


@pytest.mark.parametrize("fact", FACTS)
def test_fact(play, fact):
    assert play(*FACTS[fact])[0] is None


@pytest.mark.parametrize(
    ("replies", "printed"), [([PAUSE, DONE], "Done\n"), ([PAUSE] * 6, "Unfinished task: pause_turn\n")]
)
def test_the_manual_loop_resumes_up_to_max_continuations(play, replies, printed):
    [loop] = [each for each in snippets_of(ROOT) if (each.label, each.language) == ("manual-loop", "en")]
    problem, run = play(loop.code, replies)
    assert (problem, run.outcome["stdout"]) == (None, printed)


def test_the_twenty_line_program_has_twenty_lines_and_nothing_is_skipped():
    snippets = snippets_of(ROOT)
    programs = [each.code for each in snippets if each.label == "twenty-lines"]
    assert [len([line for line in code.splitlines() if line.strip()]) for code in programs] == [20, 20, 20]
    assert [each.id for each in snippets if each.options.skip] == []
