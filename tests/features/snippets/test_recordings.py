import json

import pytest

from sites import block

CODE = """
import anthropic, datetime, os
tool = anthropic.beta_tool(lambda: RESULT, name="look", description="Looks.")
RESULT, SYSTEM = "found", "Be brief."
anthropic.Anthropic().beta.messages.tool_runner(
    model="claude-opus-5", max_tokens=9, system=SYSTEM, tools=[tool], messages=[{"role": "user", "content": "Hi"}]
).until_done()
"""
RECORDING = "docs/replies/a.run.json"


def record(site, code=CODE, result="null", say="Done"):
    site.write("docs/index.md", block(code, "replies=a"))
    site.write("docs/replies/a.yml", f"replies: [calls: [{{tool: look, result: {result}}}], say: {say}]")
    assert site.problems("snippets", "--update") == []
    return json.loads(site.read(RECORDING))


@pytest.mark.parametrize(
    ("old", "new"),
    [("system=SYSTEM, ", ""), ("opus-5", "sonnet-5"), ("Looks.", "Sees."), ("max_tokens=9", "max_tokens=8")],
)
def test_what_the_code_sends_is_pinned_but_not_for_a_learners_run(site, old, new):
    record(site)
    site.edit("docs/index.md", old, new)
    assert site.only_problem("snippets").startswith(
        f"docs/index.md:3: what the block sends differs from its recording, {RECORDING}"
    )
    site.write("mine.py", CODE.replace(old, new))
    assert "Done" in site.lessonkit("run", "a", "mine.py")


def test_what_varies_is_left_out(site):
    code = CODE.replace(
        '"found", "Be brief."',
        'f"id {os.urandom(4).hex()}", f"On {datetime.date.today()} as {os.urandom(4).hex()} say"',
    )
    recording = record(site, code, '"id [...]"')
    assert recording["requests"][0]["system"] == ["On [...] as [...] say"]
    assert [step["text"] for step in recording["steps"] if step["kind"] == "tool"] == ["id [...]"]
    assert site.check("snippets", "--update")["updated"] == []


def test_a_wildcard_written_in_a_recording_holds_through_an_update(site):
    record(site)
    site.edit(RECORDING, "Be brief.", "Be [...]")
    assert record(site, CODE.replace("brief", "short"), say="Other")["requests"][0]["system"] == ["Be [...]"]


def test_a_long_step_is_whole_or_says_that_it_is_not(site):
    assert record(site, say="a" * 4000)["steps"][-1]["text"] == "a" * 4000
    assert record(site, say="a" * 4001)["steps"][-1]["text"] == "a" * 4000 + " [...]"


def test_a_prompt_that_changes_is_named_and_not_taken_for_output(site):
    code = """
        import anthropic, random
        prompt = [{"role": "user", "content": f"Pick {random.random()}"}]
        anthropic.Anthropic().messages.create(model="claude-opus-5", max_tokens=9, messages=prompt)
        print("Done")
    """
    site.write("docs/index.md", block(code, "replies=a") + block("", language="output"))
    site.write("docs/replies/a.yml", "replies: [{say: Hi}]")
    problem = site.only_problem("snippets", "--update")
    assert "the text of step 1 changes from run to run" in problem
    assert problem.count("'Pick 0.") == 2
