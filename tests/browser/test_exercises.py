import pytest
from playwright.sync_api import expect

from editing import code_of, open_editor, set_code
from reading import LESSON, PREFIXES, scrolls_sideways, violations

# For each of the lesson's exercises: an edit that only looks right, and a right one that is not its solution.
NOTICE = "def notice(stop_reason: str, text: str) -> str:\n"
TOOL = '    return "shipped"'
EDITS = {
    "one-iteration": (
        NOTICE,
        f"{NOTICE}    return 'tool_use'\n",
        f"{NOTICE}    match stop_reason:\n        case 'end_turn': return text\n    return '⚠ ' + stop_reason\n",
    ),
    "changed-result": (TOOL, '    return "delayed"', "    return str({order_id: orders[order_id]})"),
    "wrong-id": ('"toolu_wrong"', "block.name", 'messages[-1]["content"][-1].id'),
}


def check(exercise, code=None):
    starter = exercise.locator(".snippet").first
    if code:
        set_code(starter, code)
    exercise.locator(".verdict").evaluate_all("earlier => earlier.forEach((each) => each.remove())")
    starter.locator(".check").click()
    expect(exercise.locator(".verdict")).not_to_be_empty(timeout=90_000)
    return exercise.locator(".goals li").evaluate_all("items => items.map((item) => item.className === 'met')")


@pytest.mark.parametrize(
    ("language", "passed"), [("pt", "Resolvido: tudo confere."), ("es", "Resuelto: se cumple todo.")]
)
def test_each_exercise_is_solved_on_a_phone_in_another_way(visit, home, language, passed):
    page = visit(home + PREFIXES[language] + LESSON, width=375, has_touch=True, is_mobile=True)
    for name, (old, wrong, right) in EDITS.items():
        exercise = page.locator(f"#x-{name}")
        assert not all(check(exercise))
        starter = exercise.locator(".snippet").first
        open_editor(starter)
        code = code_of(starter)
        assert not all(check(exercise, code.replace(old, wrong)))
        expect(exercise.locator(".solved")).to_be_hidden()
        assert all(check(exercise, code.replace(old, right)))
        expect(exercise.locator(".verdict")).to_have_text(passed)
        expect(exercise.locator(".verdict")).to_be_in_viewport()
        expect(exercise.locator(".solved")).to_be_visible()
    assert not scrolls_sideways(page)
    page.goto(f"{home}en/{LESSON}")
    expect(page.locator(".solved:visible")).to_have_text(["✓ Solved"] * 3)


def test_says_which_checks_hold_and_why_the_others_do_not(visit, home):
    page = visit(f"{home}en/{LESSON}")
    exercise = page.locator("#x-one-iteration")
    assert check(exercise) == [False, False, True]
    expect(exercise.locator(".verdict")).to_have_text("Not yet: 1 of 3.")
    expect(exercise.locator(".advice:visible")).to_contain_text(["Leave the limit at 1", "isn't the only case"])
    expect(exercise.get_by_role("img", name="Not met:")).to_have_count(2)
    starter = exercise.locator(".snippet").first
    field, code = open_editor(starter), code_of(starter).replace(NOTICE, EDITS["one-iteration"][2])

    set_code(starter, code + "raise ValueError('<b>late</b>')\n")
    field.press("Control+Enter")
    expect(exercise.locator(".verdict")).to_contain_text("did not reach its end")
    expect(exercise.locator(".met")).to_have_count(3)
    expect(exercise.locator(".solved")).to_be_hidden()

    assert check(exercise, "def notice(*_):\n    raise ValueError('<b>no</b>')\n") == [False] * 3
    expect(exercise.locator(".goals samp").last).to_have_text("Checking this raised ValueError: <b>no</b>")
    assert violations(page) == []
    starter.get_by_role("button", name="Restore").click()
    expect(exercise.locator(".unmet")).to_have_count(0)


def test_hints_come_one_at_a_time_and_then_the_solution(visit, home):
    exercise = visit(f"{home}en/{LESSON}").locator("#x-one-iteration")
    titles = ["Hint 1", "Hint 2", "Solution"]
    for count in range(1, 4):
        expect(exercise.locator(":scope > details > summary:visible")).to_have_text(titles[:count])
        exercise.get_by_text(titles[count - 1], exact=True).press("Enter")
    expect(exercise.get_by_text("Unfinished task: tool_use", exact=True)).to_be_visible()


def test_with_no_javascript_it_is_a_task_with_a_folded_solution(visit, home):
    exercise = visit(f"{home}en/{LESSON}", java_script_enabled=False).locator("#x-wrong-id")
    expect(exercise.get_by_text("The API accepts the tool's result.")).to_be_visible()
    expect(exercise.get_by_role("button")).to_have_count(0)
    expect(exercise.get_by_text("It is the API that complains")).to_be_hidden()
    exercise.get_by_text("Solution", exact=True).click()
    expect(exercise.get_by_text("It is the API that complains")).to_be_visible()
