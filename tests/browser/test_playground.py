import re

import pytest
from playwright.sync_api import expect

from lessonkit.runtimes.browser.support import available_modules
from reading import LESSON, PREFIXES, scrolls_sideways, unfold, violations

BUTTONS = {"pt": ("Executar", "Concluído."), "en": ("Run", "Finished."), "es": ("Ejecutar", "Terminado.")}


def shown(snippet):
    return snippet.locator(".output samp").text_content().strip(), snippet.locator(".steps li").all_text_contents()


@pytest.mark.parametrize("language", PREFIXES)
def test_every_runnable_snippet_gives_its_recorded_output_and_steps(visit, home, language):
    page, (name, finished) = visit(home + PREFIXES[language] + LESSON), BUTTONS[language]
    unfold(page)
    page.add_style_tag(content=".tabbed-block { display: block !important }")
    expect(page.locator(".run").first).to_contain_text("MB")
    snippets = page.locator(".snippet:not(:has(.snippet-note))").all()
    assert len(snippets) == 10
    for snippet in snippets:
        recorded = shown(snippet)
        snippet.get_by_role("button", name=name).click()
        expect(snippet.get_by_role("status")).not_to_have_text(re.compile("^$|…$"), timeout=90_000)
        assert shown(snippet) == recorded
        expect(snippet.get_by_role("status")).to_have_text(finished)


class Editor:
    def __init__(self, snippet):
        self.snippet, self.status = snippet, snippet.get_by_role("status")
        snippet.get_by_role("button", name="Edit").click()
        self.field = snippet.get_by_role("textbox")
        self.original = self.field.input_value()

    def start(self, code):
        self.field.fill(code)
        self.field.press("Control+Enter")

    def run(self, code):
        self.start(code)
        expect(self.status).not_to_have_text(re.compile("^$|…$"), timeout=90_000)
        return shown(self.snippet)[0]

    def change(self, old, new):
        assert old in self.original
        return self.run(self.original.replace(old, new))


def test_edits_have_true_consequences(visit, home):
    page = visit(f"{home}en/{LESSON}", 375)
    runner, loop = Editor(page.locator("#tool-runner ~ .snippet").first), Editor(page.locator(".snippet").first)
    assert runner.change("max_iterations=20", "max_iterations=1").endswith("Unfinished task: tool_use")
    runner.change("shipped", "<b>lost</b>")
    assert '"status": "<b>lost</b>"' in shown(runner.snippet)[1][2]
    expect(runner.status).to_contain_text("isn't the one in the script")
    assert "BadRequestError" in loop.change("block.id", '"toolu_wrong"')
    expect(loop.status).to_contain_text("as the real API would")
    assert "no reply left" in loop.run(loop.original * 2)
    expect(loop.status).to_contain_text("beyond the script")
    assert 'File "program.py", line 2, in <module>\n    1 / 0' in loop.run("print('<img src=x>')\n1 / 0")
    expect(loop.snippet.locator("img")).to_have_count(0)
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    assert not scrolls_sideways(page)

    loop.snippet.get_by_role("button", name="Restore").click()
    assert loop.snippet.locator("pre code").text_content() == loop.original
    assert shown(loop.snippet)[0] == "Order 4412 has shipped."


def test_a_run_does_not_see_the_one_before(visit, home):
    editor = Editor(visit(f"{home}en/{LESSON}").locator(".snippet").first)
    mess = "import anthropic, builtins, os\nbuiltins.left = anthropic.left = os.environ['LEFT'] = 'a' * 10**7\n"
    editor.run(mess + "f = open('left', 'w')\nos.mkdir('/tmp/left')\nos.chdir('/tmp/left')\nanthropic.Anthropic = None")
    look = "import anthropic, builtins, os\nprint('left' in str([dir(builtins), dir(anthropic), os.environ]).lower(), "
    assert editor.run(look + "os.listdir(), os.listdir('/tmp'))") == "False [] []"
    assert editor.run("import random\nprint(random.random())") != editor.run("import random\nprint(random.random())")
    assert editor.run(editor.original) == "Order 4412 has shipped."


def test_endless_programs_stop_and_the_next_one_runs(visit, home):
    editor = Editor(visit(f"{home}en/{LESSON}").locator(".snippet").first)
    editor.start("print('started')\nwhile True: pass")
    expect(editor.snippet.locator(".output samp")).to_have_text("started", timeout=90_000)
    editor.snippet.get_by_role("button", name="Stop").click()
    expect(editor.status).to_have_text("Stopped.")
    assert len(editor.run("while True: print('x')")) < 60_000
    expect(editor.status).to_contain_text("printed too much")
    editor.field.clear()
    editor.field.press_sequentially("print(1)\nprint(2)")
    editor.field.press("Tab")
    editor.snippet.page.keyboard.press("Enter")
    expect(editor.snippet.locator(".output samp")).to_have_text("1\n2\n", timeout=90_000)


def test_every_module_that_earns_a_run_button_can_be_imported(visit, home):
    names = sorted(name for name in available_modules() if not name.startswith("_") and name != "this")
    editor = Editor(visit(f"{home}en/{LESSON}").locator(".snippet").first)
    code = (
        f"for name in {names}:\n    try:\n        __import__(name)\n    except Exception:\n        print(name, end=' ')"
    )
    assert editor.run(f"import warnings\nwarnings.simplefilter('ignore')\n{code}") == ""


def test_a_failed_download_can_be_retried(visit, home):
    page = visit(f"{home}en/{LESSON}")
    page.context.route("**/packages.bin*", lambda route: route.abort())
    editor = Editor(page.locator(".snippet").first)
    editor.run("print(1)")
    expect(editor.status).to_contain_text("The download failed")
    page.context.unroute("**/packages.bin*")
    assert editor.run("print(1)") == "1"
