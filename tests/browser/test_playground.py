"""Running the lesson's own examples, as a reader does."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from editing import code_of, open_editor, set_code
from reading import LESSON, LESSONS, PREFIXES, scrolls_sideways, unfold, violations

WORDS = {"pt": ("Concluído.", "não"), "en": ("Finished.", "no"), "es": ("Terminado.", "no")}
UNDER_WAY = re.compile("^$|…$")


def shown(snippet):
    """The output, less what the reader typed, and the steps."""
    printed = "(samp) => [...samp.childNodes].map((node) => node.nodeName === 'KBD' ? '' : node.textContent).join('')"
    return snippet.locator(".output samp").evaluate(printed).strip(), snippet.locator(".steps li").all_text_contents()


def status_of(snippet):
    return snippet.locator(":scope > .controls").get_by_role("status")


def run(snippet, code=None):
    if code is not None:
        set_code(snippet, code)
    status_of(snippet).evaluate("(status) => status.replaceChildren()")
    snippet.locator(".run").click()
    expect(status_of(snippet)).not_to_have_text(UNDER_WAY, timeout=90_000)
    return status_of(snippet)


# Lesson 4 in every language, and each of the others in one.
EDITIONS = dict.fromkeys([*((LESSON, language) for language in PREFIXES), *zip(LESSONS, cycle(PREFIXES))])


@pytest.mark.parametrize(("lesson", "language"), EDITIONS)
def test_every_example_gives_its_recording_and_every_solution_passes(visit, home, lesson, language):
    page, (finished, no) = visit(home + PREFIXES[language] + lesson), WORDS[language]
    unfold(page)
    page.add_style_tag(content=".tabbed-block { display: block !important }")
    expect(page.locator(".run").first).to_contain_text("MB")
    snippets = page.locator(".snippet[data-run]:not(.exercise *)").all()
    assert len(snippets) >= 7 * (lesson == LESSON)
    for snippet in snippets:
        recorded = shown(snippet)
        status = run(snippet)
        if "input(" in code_of(snippet):
            snippet.locator("form input").fill(no)
            page.keyboard.press("Enter")
        expect(status).to_have_text(finished)
        assert shown(snippet) == recorded
    exercises = page.locator(".exercise").all()
    assert len(exercises) >= 2
    for exercise in exercises:
        starter = exercise.locator(".snippet[data-name$=-starter]")
        starter.locator(".check").click()
        expect(exercise.locator(".unmet").first).to_be_visible(timeout=90_000)
        open_editor(starter)
        set_code(starter, code_of(exercise.locator(".solution .snippet").last))
        starter.locator(".check").click()
        expect(exercise.locator(".solved")).to_be_visible()


def test_a_reader_can_approve_the_dangerous_tool(visit, home):
    page = visit(f"{home}en/{LESSON}", 375)
    unfold(page)
    snippet = page.locator(".snippet[data-name=deny-tool]")
    expect(run(snippet)).to_contain_text("waiting for your answer")
    expect(snippet.get_by_label("To delete the order, type 4412.")).to_be_focused()
    page.keyboard.type("4412\n")
    expect(status_of(snippet)).to_have_text("Your program left the script.")
    expect(snippet.get_by_role("note")).to_contain_text("an error: The person did not approve.")


def test_a_changed_prompt_is_pointed_out_in_the_reader_s_language(visit, home):
    page = visit(home + LESSON, 375)
    snippet = page.locator(".snippet").first
    open_editor(snippet)
    expect(run(snippet, code_of(snippet).replace("4412", "7001"))).to_have_text("Seu programa saiu do roteiro.")
    expect(snippet.get_by_role("note")).to_contain_text(re.compile(r"Linha \d+: A requisição.*4412.*7001"))
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    assert not scrolls_sideways(page)


def test_stop_keeps_what_was_printed_and_the_next_program_runs(visit, home):
    snippet = visit(f"{home}en/{LESSON}").locator(".snippet").first
    open_editor(snippet)
    set_code(snippet, "print('<img src=x>', end='')\nwhile True: pass")
    snippet.locator(".run").click()
    expect(snippet.locator(".output samp")).to_have_text("<img src=x>", timeout=90_000)
    snippet.get_by_role("button", name="Stop").click()
    expect(status_of(snippet)).to_have_text("Stopped.")
    assert shown(snippet)[0] == "<img src=x>"
    expect(run(snippet, "print(1)\n1 / 0")).to_contain_text("ended with an error")
    assert 'File "program.py", line 2, in <module>\n    1 / 0' in shown(snippet)[0]
