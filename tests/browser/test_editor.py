import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from editing import code_of, open_editor, set_code
from reading import LESSON, scrolls_sideways, violations
from sites import ROOT, Site, block

STORED = ROOT / "tests/formats/drafts-v1/storage.json"
GREETING = 'name = "Ana"\nprint("Hello,", name)\n'
TOTAL = "total = sum(range(10))\nprint(total)\n"
LONG = "".join(f"value_{number} = 'a line that is much too long to fit on a phone'\n" for number in range(60))
PHONE = {"width": 375, "has_touch": True}


@pytest.fixture(scope="module")
def origin(browser, tmp_path_factory):
    """Has a small site at /now/, and at /later/ the same after its author has been at it."""
    course = Site.course(tmp_path_factory.mktemp("editor") / "course")
    named, fruit = "name=greeting", block('print("apples")')
    versions = {
        "now": block(GREETING, named) + block(TOTAL) + fruit + block(LONG),
        "later": block('print("pears")') + block(LONG) + block(GREETING.replace("Ana", "Bia"), named) + block(TOTAL),
    }
    for version, blocks in versions.items():
        course.write("docs/try.en.md", f"# Try\n\n{blocks}")
        course.write("docs/try.pt.md", f"# Teste\n\n{blocks}".replace("Hello", "Olá").replace("apples", "maçãs"))
        course.build("-d", course.root / "sites" / version)
    course.write("sites/404.html", "")
    with hosting(course.root / "sites") as address:
        yield address


@pytest.fixture
def address(origin):
    return f"{origin}now/en/try/"


def snippets(page):
    return page.locator(".snippet").all()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def status(snippet):
    return snippet.locator(":scope > .controls > [role=status]")


def edit(snippet, code):
    open_editor(snippet)
    set_code(snippet, code)


def expect_code(snippet, code):
    expect(snippet.locator(".cm-line:visible")).to_have_text(code.split("\n"))


def publish_later(page):
    def later(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/now/", "/later/")))

    page.route("**/try/", later)
    page.reload()


def with_module(page, name, function, argument=None):
    address = f"new URL('{name}.js', document.querySelector('script[src$=\"buttons.js\"]').src)"
    return page.evaluate(f"async (argument) => ({function})(await import({address}), argument)", argument)


def test_typing_is_highlighted_indented_numbered_and_undone(visit, address):
    page = visit(address)
    snippet = snippets(page)[0]
    field = open_editor(snippet)
    field.press("Control+End")
    page.keyboard.type("if name:\nx = 1\nelse:\nx = 2")
    typed = f"{GREETING}if name:\n    x = 1\nelse:\n    x = 2"
    assert code_of(snippet) == typed
    expect(snippet.locator(".cm-gutterElement:visible")).to_have_text(list("123456"))
    expect(field.get_by_text("else", exact=True)).to_have_css("color", "rgb(28, 85, 174)")
    for indent, outdent in (("Tab", "Shift+Tab"), ("Control+]", "Control+z")):
        field.press(indent)
        assert code_of(snippet).endswith("\n        x = 2")
        field.press(outdent)
        assert code_of(snippet).count("\n        ") == 0
    set_code(snippet, "a = 1\r\nb = 2")
    assert code_of(snippet) == "a = 1\nb = 2"
    field.press("Escape")
    expect(snippet.locator(".run")).to_be_focused()
    expect(field).to_have_accessible_description(re.compile("Esc leaves"))


def test_codemirror_loads_on_edit_and_again_after_a_failure(visit, address):
    asked = []
    page = visit(address, before=lambda page: page.on("request", lambda request: asked.append(request.url)))
    snippet = snippets(page)[0]
    assert [url.rpartition("/")[2] for url in asked if "playground" in url] == ["buttons.js"]
    page.route("**/playground/run.js", lambda route: route.abort())
    snippet.locator(".run").click()
    expect(status(snippet)).to_contain_text("The download failed")
    assert [url for url in asked if "codemirror" in url] == []
    page.route("**/codemirror.js", lambda route: route.abort(), times=1)
    press(snippet, "Edit")
    expect(status(snippet)).to_contain_text("The editor didn't load")
    open_editor(snippet)
    expect(status(snippet)).to_be_empty()


def test_the_key_runs_the_failing_line_is_marked_and_stop_is_safe_to_tap_twice(visit, address):
    page = visit(address, **PHONE)
    snippet = snippets(page)[0]
    edit(snippet, "print(1)\n1 / 0\nprint(3)")
    page.keyboard.press("Control+Enter")
    expect(snippet.locator(".line-failed")).to_have_text("1 / 0", timeout=90_000)
    press(snippet, "Go to line 2")
    page.keyboard.type("# ")
    assert code_of(snippet) == "print(1)\n# 1 / 0\nprint(3)"
    expect(snippet.locator(".line-failed")).to_have_count(0)
    expect(status(snippet)).to_be_empty()
    expect(snippet.get_by_role("button", name="Go to line")).to_have_count(0)

    endless = "print('started')\nwhile True: pass"
    set_code(snippet, endless)
    snippet.locator(".run").tap()
    expect(snippet.locator(".output samp")).to_have_text("started", timeout=90_000)
    snippet.locator(".stop").dblclick(delay=50)
    expect(status(snippet)).to_contain_text("Stopped")
    expect_code(snippet, endless)
    press(snippet, "Restore")
    expect(snippet.locator(".output")).to_have_count(0)


def test_a_listener_can_take_the_run_key(visit, address):
    page = visit(address)
    snippet = snippets(page)[0]
    snippet.evaluate("(it) => it.addEventListener('run-key', (event) => (event.preventDefault(), it.id = 'taken'))")
    open_editor(snippet).press("Control+Enter")
    expect(snippet).to_have_id("taken")
    page.wait_for_load_state("networkidle")
    assert code_of(snippet) == GREETING
    expect(snippet.locator(".stop")).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_has_the_tools_and_run_in_reach(visit, address, scheme):
    page = visit(address, color_scheme=scheme, **PHONE)
    snippet = snippets(page)[3]
    field = open_editor(snippet)
    expect(field).to_have_css("font-size", "16px")
    for name, indent in (("Indent", 4), ("Undo", 0), ("Redo", 4), ("Outdent", 0)):
        snippet.get_by_role("button", name=name).tap()
        assert code_of(snippet) == " " * indent + LONG
        expect(field).to_be_focused()
    page.evaluate("scrollBy(0, 900)")
    for part in (".run", ".editor-tools"):
        expect(snippet.locator(part)).to_be_in_viewport(ratio=1)
    assert not scrolls_sideways(page)
    assert field.evaluate("(it) => it.scrollWidth < innerWidth")

    keyboard = "Object.defineProperty(visualViewport, 'height', { value: 450 }).dispatchEvent(new Event('resize'))"
    page.evaluate(keyboard)
    box = snippet.locator(".run").bounding_box()
    assert 400 < box["y"] + box["height"] <= 450
    snippet.locator(".run").click()
    expect(snippet.locator(".editor-help")).to_be_in_viewport()


def test_the_editor_and_its_notices_are_accessible(visit, address):
    page = visit(address)
    edit(snippets(page)[0], GREETING + "# mine\nx = [1, None]")
    edit(snippets(page)[2], "lost = 1")
    publish_later(page)
    expect(page.locator(".editor-notice:visible")).to_have_count(1)
    for scheme in ("default", "slate"):
        page.evaluate("(scheme) => (document.body.dataset.mdColorScheme = scheme)", scheme)
        page.wait_for_function("document.getAnimations().length === 0")
        assert violations(page) == []


def test_copy_takes_the_readers_code_or_says_that_it_could_not(visit, address):
    page = visit(address, permissions=["clipboard-read", "clipboard-write"])
    snippet = snippets(page)[3]
    edit(snippet, f"{LONG}mine = 1")
    press(snippet, "Copy")
    expect(status(snippet)).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == f"{LONG}mine = 1"
    page.evaluate("delete Navigator.prototype.clipboard")
    set_code(snippet, "other = 2")
    press(snippet, "Copy")
    expect(status(snippet)).to_contain_text("selected for you to copy")
    assert page.evaluate("`${getSelection()}`") == "other = 2"


def test_a_step_marks_its_lines_only_in_the_code_that_it_is_about(visit, home):
    page = visit(f"{home}en/{LESSON}")
    snippet = page.locator(".snippet").first
    field, marked = open_editor(snippet), snippet.locator(".line-acted")

    def next_step():
        snippet.get_by_role("button", name="Next step").click()
        expect(snippet.locator("[aria-current=step]:nth-child(n+2)")).to_be_attached()
        # CodeMirror draws only the lines near the screen.
        field.evaluate("(it) => it.scrollIntoView({ block: 'center' })")
        expect(field).to_contain_text("messages.create")

    next_step()
    expect(marked.first).to_contain_text("messages.create")
    recorded = marked.all_text_contents()
    field.press("Enter")
    next_step()
    expect(marked).to_have_count(0)
    field.press("Control+Enter")
    expect(status(snippet)).to_have_text("Finished.", timeout=90_000)
    next_step()
    expect(marked).to_have_text(recorded)


def test_a_tap_on_an_exercises_code_edits_it_there(visit, home):
    page = visit(f"{home}en/{LESSON}", **PHONE)
    snippet = page.locator(".exercise .snippet").first
    snippet.locator("code .k", has_text="return").first.tap()
    expect(snippet.locator(".cm-content")).to_be_focused()
    page.keyboard.type("§")
    assert "return" in next(line for line in code_of(snippet).split("\n") if "§" in line).replace("§", "")
    expect(snippet.locator(".check")).to_be_in_viewport(ratio=1)


def test_a_draft_outlives_a_reload_back_and_a_change_of_language(visit, origin, address):
    page = visit(address)
    drafts = {0: "named = 1", 2: "unnamed = '</script><img src=x>'", 1: ""}
    for index, code in drafts.items():
        open_editor(snippets(page)[index]).press("Control+a")
        page.keyboard.press("Delete")
        page.keyboard.insert_text(code)
    expect(snippets(page)[0].get_by_text("saved on this device")).to_be_visible()

    def expect_drafts(*notices):
        for index, code in drafts.items():
            expect_code(snippets(page)[index], code)
        expect(page.locator(".editor-notice:visible")).to_contain_text(notices)
        expect(page.locator(".editor-notice:visible")).to_have_count(len(notices))
        expect(page.locator(".editor")).to_have_count(3)

    page.reload()
    expect_drafts()
    page.goto(f"{origin}later/en/try/")
    assert with_module(page, "drafts", "({ allDrafts }) => allDrafts()") == []
    page.go_back()
    expect_drafts()
    page.goto(f"{origin}now/try/")
    expect_drafts("outro idioma", "outro idioma")
    drafts[0] = "named = 2"
    set_code(snippets(page)[0], drafts[0])
    page.goto(address)
    expect_drafts()


def test_restore_can_be_undone_even_after_a_reload(visit, address):
    page = visit(address)
    snippet = snippets(page)[0]
    edit(snippet, "mine = 1")
    press(snippet, "Restore")
    expect(snippet.locator("pre code")).to_be_visible()
    assert code_of(snippet) == GREETING
    page.reload()
    press(snippet, "Bring back my edit")
    expect_code(snippet, "mine = 1")
    press(snippet, "Restore")
    page.reload()
    open_editor(snippet)
    set_code(snippet, "second = 2")
    for _ in range(2):
        press(snippet, "Undo")
    page.reload()
    expect_code(snippet, "mine = 1")
    set_code(snippet, GREETING)
    assert with_module(page, "drafts", "({ allDrafts }) => allDrafts()") == []


def test_two_tabs_share_their_drafts(visit, address):
    one = visit(address)
    other = one.context.new_page()
    other.goto(address)
    edit(snippets(one)[0], "one = 1")
    expect_code(snippets(other)[0], "one = 1")
    set_code(snippets(other)[0], "other = 2")
    edit(snippets(other)[1], "total = 3")
    expect_code(snippets(one)[0], "other = 2")
    expect_code(snippets(one)[1], "total = 3")
    assert len(with_module(one, "drafts", "({ allDrafts }) => allDrafts()")) == 2


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["denied", "full"],
)
def test_a_draft_that_cannot_be_stored_is_said_and_guarded(visit, address, trouble):
    page = visit(address, before=lambda page: page.add_init_script(trouble))
    snippet = snippets(page)[0]
    edit(snippet, "mine = 1")
    expect(snippet.get_by_role("alert")).to_contain_text("can't be saved")
    expect(snippet.get_by_text("saved on this device")).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('storage'))")
    expect_code(snippet, "mine = 1")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_drafts_follow_the_authors_changes(visit, address):
    page = visit(address)
    for index, code in enumerate(["changed = 1", "moved = 2", "deleted = '<b>3</b>'"]):
        edit(snippets(page)[index], code)
    publish_later(page)
    _, _, greeting, total = snippets(page)
    expect_code(greeting, "changed = 1")
    expect_code(total, "moved = 2")
    expect(page.locator(".editor")).to_have_count(2)
    expect(page.locator(".editor-notice:visible")).to_have_count(1)
    expect(greeting.locator(".editor-notice:visible")).to_contain_text("The author has changed")
    press(greeting, "Restore")
    assert "Bia" in code_of(greeting)
    press(greeting, "Bring back my edit")
    press(greeting, "Keep my version")

    others = page.locator(".other-drafts")
    for name in ("Delete", "Undo"):
        press(others, name)
    page.reload()
    expect_code(greeting, "changed = 1")
    expect(page.locator(".editor-notice:visible")).to_have_count(0)
    expect(others.locator("pre")).to_have_text("deleted = '<b>3</b>'")
    press(others, "Delete")
    page.reload()
    expect_code(total, "moved = 2")
    expect(others).to_have_count(0)


FIND = """({ findExample, fingerprint }, cases) => cases.map(([before, index, now, language]) => {
    const draft = { blocks: before.map(fingerprint), index, language: "en", originals: { en: before[index].code } };
    return findExample(draft, now, language);
})"""


def found(page, cases):
    """A block is written `name|code`, or `code`."""

    def blocks(texts):
        return [dict(zip(("name", "code"), text.rpartition("|")[::2], strict=True)) for text in texts]

    return with_module(page, "matching", FIND, [[blocks(old), at, blocks(new), lang] for old, at, new, lang in cases])


def test_which_example_a_draft_belongs_to(visit, address):
    loop, twin, mended = (f"for order in orders: print(order.status, order.{end})" for end in ("id", "day", "name"))
    cases = {
        "renamed": (["a|x = 1"], 0, ["y = 2", "b|x = 1"], "en", 1),
        "rewritten under its name": (["a|x = 1"], 0, ["y = 2", "a|z = 3"], "en", 1),
        "names swapped": (["a|x = 1", "b|y = 2"], 0, ["a|y = 2", "b|x = 1"], "en", 1),
        "the second of two the same": (["x = 1", "x = 1"], 1, ["y = 2", "x = 1", "x = 1"], "en", 2),
        "deleted beside its copy": (["a|x = 1", "b|x = 1"], 0, ["b|x = 1"], "en", -1),
        "deleted beside a look-alike": ([loop, twin], 0, [twin], "en", -1),
        "deleted, and the look-alike changed": ([loop, twin], 0, [mended], "en", -1),
        "changed beside a look-alike": ([loop, twin], 0, [twin, mended], "en", 1),
        "changed along with another": (["x = 1", loop], 1, ["x = 2", mended], "en", 1),
        "replaced by a look-alike": ([f"a|{loop}"], 0, [f"b|{twin}"], "en", -1),
        "replaced": (["print('a')"], 0, ["print('b')"], "en", -1),
        "translated": (["f('a')", "f('b')  # it's"], 1, ["x = 1", "f('um')", 'f("dois")  # é'], "pt", 2),
        "translated, one of two gone": (["f('a')", "f('b')"], 0, ["f('dois')"], "pt", -1),
    }
    results = found(visit(address), [case[:4] for case in cases.values()])
    assert dict(zip(cases, results, strict=True)) == {name: case[4] for name, case in cases.items()}


def test_no_shuffle_of_look_alikes_misplaces_a_draft(visit, address):
    chance, cases, expected = Random(1), [], []
    for _ in range(300):
        codes = [f"for order in orders: print(order.status, {number})" for number in range(chance.randint(1, 6))]
        kept = chance.sample(codes, chance.randint(0, len(codes)))
        index = chance.randrange(len(codes))
        before, now = ([f"{chance.choice(['', at])}|{code}" for at, code in enumerate(each)] for each in (codes, kept))
        cases.append((before, index, now, chance.choice(["en", "pt"])))
        expected.append(kept.index(codes[index]) if codes[index] in kept else -1)
    assert found(visit(address), cases) == expected


def test_merging_drafts_loses_none(visit, address):
    page = visit(address)
    snippet = snippets(page)[0]
    edit(snippet, "older = 1")
    [older] = with_module(page, "drafts", "({ allDrafts }) => allDrafts()")
    set_code(snippet, "newer = 2")
    elsewhere = older | {"page": "another.md"}
    bad = [None, "text", older | {"version": 2}, older | {"index": 9}, older | {"originals": {"en": 1}}]
    merge = "({ mergeDrafts }, drafts) => mergeDrafts(drafts)"
    report = with_module(page, "drafts", merge, [older, elsewhere, older, *bad])
    assert [each["page"] for each in report["applied"]] == [older["page"], "another.md"]
    assert [each["reason"] for each in report["skipped"]] == ["duplicate"] + ["invalid"] * len(bad)
    page.reload()
    expect_code(snippet, "newer = 2")
    expect(page.locator(".other-drafts pre")).to_have_text("older = 1")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    new = older | {"code": "new = 3"}
    assert with_module(page, "drafts", merge, [new]) == {
        "applied": [],
        "skipped": [{"draft": new, "reason": "storage"}],
    }


def test_version_1_drafts_open_beside_a_damaged_one(visit, origin, address):
    page = visit(address)
    stored = json.loads(STORED.read_text("utf-8"))
    entries = {key: json.dumps(draft) for key, draft in stored.items()} | {f"{next(iter(stored))}0": '{"version'}
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    for path, undo in (("en/try/", "Bring back my edit"), ("try/", "Recuperar minha edição")):
        page.goto(f"{origin}now/{path}")
        greeting, total, fruit, _ = snippets(page)
        expect_code(greeting, 'print("Olá, Bia")')
        expect_code(fruit, 'print("figs")')
        expect(total.get_by_role("button", name=undo)).to_be_visible()
