"""Stepping through a run shows the lines that acted, in the code and under the step."""

import pytest
from playwright.sync_api import expect

from editing import open_editor, set_code
from reading import LESSON, scrolls_sideways, violations

# The text of each line of the code that a mark covers, going by where the mark is drawn.
MARKED = """(code) => {
    const { paddingTop, lineHeight } = getComputedStyle(code);
    const top = code.getBoundingClientRect().top + parseFloat(paddingTop);
    const rowOf = (mark) => Math.round((mark.getBoundingClientRect().top - top) / parseFloat(lineHeight));
    const wide = [...code.querySelectorAll(".acting-line")].filter((mark) => mark.offsetWidth === code.offsetWidth);
    return wide.map((mark) => code.textContent.split("\\n")[rowOf(mark)].trim());
}"""


def tab(page, name):
    page.locator(".tabbed-labels").first.get_by_text(name).click()
    return page.locator(".snippet:visible").first


def step_to(snippet, number):
    while (reached := snippet.locator(".steps li.reached").count()) != number:
        snippet.get_by_role("button", name="Next step" if reached < number else "Back").click()
    expect(snippet.locator(".acting figcaption")).to_contain_text(f"Step {number}:")
    return snippet.locator(".steps li[aria-current]")


def quoted(snippet):
    return snippet.locator(".acting span").all_text_contents()


def marked(snippet):
    return snippet.locator(".highlight pre > code").evaluate(MARKED)


def test_each_tab_marks_the_lines_that_act(visit, home):
    asked = []
    page = visit(f"{home}en/{LESSON}", before=lambda page: page.on("request", lambda each: asked.append(each.url)))
    assert not [url for url in asked if "acting" in url]
    for name, number, first, last in [
        ("Manual loop", 2, "reply = client.messages.create(", ")"),
        ("Manual loop", 3, "def lookup_order(", "]"),
        ("Manual loop", 1, "reply = client.messages.create(", ")"),
        ("Tool Runner", 3, "@anthropic.beta_tool", "return json.dumps("),
        ("Agent SDK", 2, "async for message in query(", "async for"),
        ("Agent SDK", 3, "@tool(", "return {"),
        ("Managed Agents", 5, "for event in stream:", "for event"),
    ]:
        snippet = tab(page, name)
        text = snippet.locator(".highlight pre > code").text_content()
        step_to(snippet, number)
        lines = marked(snippet)
        assert (lines[0][: len(first)], lines[-1][: len(last)]) == (first, last)
        assert quoted(snippet) == lines
        assert snippet.locator(".highlight pre > code").text_content() == text


def test_the_managed_agents_loop_is_anthropics(visit, home):
    snippet = tab(visit(f"{home}en/{LESSON}"), "Managed Agents")
    assert snippet.locator(".steps li > p").all_text_contents()[3:] == [
        "Your code sends a message to the session on your infrastructure",
        "Anthropic's loop calls the model, then pauses to wait for your code on Anthropic's infrastructure",
        "Your code runs the custom tool on your infrastructure",
        "Your code sends the result to the session on your infrastructure",
        "Anthropic's loop calls the model, then ends the turn on Anthropic's infrastructure",
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_shows_the_step_its_lines_and_the_next_button_together(visit, home, scheme):
    page = visit(f"{home}en/{LESSON}", 375, color_scheme=scheme)
    snippet = tab(page, "Managed Agents")
    for number in range(2, 9):
        step = step_to(snippet, number)
        for each in (step, snippet.locator(".acting"), snippet.get_by_role("button", name="Next step")):
            expect(each).to_be_in_viewport(ratio=0.99)
    snippet.locator(".steps li").nth(5).click()
    expect(snippet.locator(".acting")).to_contain_text("result = lookup_order(**event.input)")
    assert (scrolls_sideways(page), violations(page)) == (False, [])


def test_steps_work_when_the_marks_cannot_load_and_recover(visit, home):
    page = visit(f"{home}en/{LESSON}")
    page.route("**/acting.js", lambda route: route.abort())
    snippet = page.locator(".snippet").first
    with page.expect_console_message(lambda message: message.type == "warning"):
        snippet.get_by_role("button", name="Next step").click()
    expect(snippet.locator(".steps li:visible")).to_have_count(2)
    step_to(snippet, 3)


ASYNC = """import anthropic, asyncio

@anthropic.beta_async_tool
async def lookup_order(order_id: str) -> str:
    await asyncio.sleep(0)
    return "<b>lost</b>"

async def main():
    await anthropic.AsyncAnthropic().beta.messages.tool_runner(
        model="claude-opus-5", max_tokens=99, max_iterations=1, tools=[lookup_order],
        messages=[{"role": "user", "content": "4412?"}],
    ).until_done()

asyncio.run(main())
"""


def run(snippet):
    snippet.locator(".steps").evaluate("(steps) => steps.removeAttribute('data-source')")
    snippet.locator(".run").click()
    expect(snippet.locator(".steps[data-source] .acting")).to_be_visible(timeout=90_000)


def test_live_runs_point_at_the_lines_that_ran(visit, home):
    page = visit(f"{home}en/{LESSON}")
    for name in ("Managed Agents", "Manual loop", "Tool Runner"):
        snippet, read = tab(page, name), "(items) => items.map((item) => item.outerHTML.match(/data-lines=\\S+]/)[0])"
        recorded = snippet.locator(".steps li").evaluate_all(read)
        run(snippet)
        assert snippet.locator(".steps li").evaluate_all(read) == recorded
        assert marked(snippet) == quoted(snippet) != []

    open_editor(snippet)
    set_code(snippet, ASYNC)
    page.evaluate("addEventListener('step', (event) => (window.told = event.detail))")
    run(snippet)
    assert page.evaluate("told") == {"lines": [[9, 12]], "live": True}
    expect(step_to(snippet, 3)).to_contain_text("this result never reached the model")
    assert quoted(snippet) == [line.strip() for line in ASYNC.splitlines()[2:6]]
    assert (page.evaluate("told.lines"), snippet.locator(".acting-line").count()) == ([[3, 6]], 0)
