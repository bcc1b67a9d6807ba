import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import LESSON, scrolls_sideways, violations
from sites import Site

PHONE = 375
FILLER = "Nada a ver.\n\n" * 40
NESTED = f"""# Fundo

[Ir ao fundo](#fundo-mesmo)

## Camadas {{#camadas}}

{FILLER}
=== "A"

    Pão. Uma iteração, as funções, os alemães, a mão e os cidadãos. Um modelo, a versão 3.5 e os limites.

=== "B"

    ??? note "Fora"

        === "B"

            Nada.

        === "A"

            ??? note "Dentro"

                Marmelada.
                {{#fundo-mesmo}}

```mermaid
flowchart LR
    a[Um começo bem comprido] --> b[Um meio bem comprido] --> c[Outro meio comprido] --> d[Jabuticaba madura]
```

{FILLER}
"""
# A sentence, a word in it, and its letters in an order that is not there.
LANGUAGES = {
    "pt-PT": ("As funções do agente.", "função", "fundação"),
    "de_CH": ("Die Werkzeuge des Agenten.", "Werkzeugen", "Diebe"),
    "zh-Hans": ("代理使用**工**具来完成API任务。", "工具", "具工"),
    "ja": ("エージェントはツールを使って作業します。", "ツール", "ルーツ"),
    "th": ("ตัวแทนใช้เครื่องมือเพื่อทำงาน", "เครื่องมือ", "มือเครื่อง"),
    "km": ("ភ្នាក់ងារប្រើឧបករណ៍ដើម្បីធ្វើការ", "ឧបករណ៍", "ការប្រើ"),
    "ko": ("에이전트는 도구를 사용합니다.", "도구", "구도"),
    "hi": ("एजेंट काम करता है।", "काम", "कीमा"),
    "ar": ("يستخدم الوكيل أَدَوات كثيرة.", "أدوات", "دواء"),
    "ru": ("Агент вызывает инструменты.", "инструментов", "агентство"),
}


@pytest.fixture(scope="module")
def small(browser, tmp_path_factory):
    """The address of a small course in many languages."""
    course = Site.course(tmp_path_factory.mktemp("search") / "course")
    course.write("docs/fundo.pt.md", NESTED)
    for number in range(25):
        course.write(f"docs/p{number}.pt.md", "# P\n\nVerde, verde e então pera, pera.\n")
    course.write("docs/rara.pt.md", f"# R\n\n{FILLER}Pera verde.\n")
    for language, (sentence, _, _) in LANGUAGES.items():
        course.lessonkit("new", "language", language)
        entry = f"        - {{locale: {language}, name: {language}}}\n"
        course.edit("mkdocs.yml", "        - locale: en\n", f"{entry}        - locale: en\n")
        course.write(f"docs/fundo.{language}.md", f"# X\n\n## Y {{#camadas}}\n\n{FILLER}{sentence}\n")
    built = course.run("mkdocs", "build")
    assert built.returncode == 0, built.stderr
    with hosting(course.root / "site") as address:
        yield address


def search(page, query):
    """The addresses found, without the words to mark."""
    if not page.locator("#search").is_visible():
        page.click("#search-button")
    page.fill("#search input", query)
    expect(page.locator("#search [role=status]")).not_to_be_empty()
    return page.locator("#search li a").evaluate_all("links => links.map((a) => a.origin + a.pathname + a.hash)")


def expect_on_screen(page, selector, text):
    """Such an element is what a finger would touch: not closed, scrolled away or under the header."""
    page.wait_for_function(
        """([selector, text]) => [...document.querySelectorAll(selector)].some((each) => {
            const { x, y, width, height } = each.getClientRects()[0] ?? {};
            return width && each.textContent.includes(text)
                && each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })""",
        arg=[selector, text],
    )


@pytest.mark.parametrize(
    ("prefix", "query", "section"),
    [
        ("", "orcamento", "limits"),
        ("", "max_iterations", "limits"),
        ("es/", "iteracion", "limits"),
        ("en/", "ToolError", "tool-runner"),
    ],
)
def test_finds_the_section(visit, home, prefix, query, section):
    found = search(visit(home + prefix), query)
    assert f"{home}{prefix}{LESSON}#{section}" in found
    assert all(address.startswith(home + prefix) for address in found)


@pytest.mark.parametrize(
    ("prefix", "query"), [("", "guardrails"), ("es/", "subgraph"), ("es/", "accDescr"), ("", "perigoso")]
)
def test_other_languages_diagram_source_and_answers_are_not_indexed(visit, home, prefix, query):
    assert search(visit(home + prefix), f'"{query}"') == []


def test_by_keyboard(visit, home):
    page = visit(home)
    page.keyboard.press("Control+k")
    expect(page.locator("#search input")).to_be_focused()
    page.keyboard.type("pegadinhas disponibilidade")
    expect(page.locator("#search li").first).to_contain_text("Pegadinhas")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{home}{LESSON}#traps")


def test_works_under_serve_and_shows_a_pages_text_as_text(visit, course):
    course.write("docs/a.pt.md", "# A\n\nUma zebra `<img src=x> &amp;` aqui.\n")
    with course.serving() as address:
        page = visit(address)
        assert search(page, "zebra") == [f"{address}a/#a"]
        expect(page.locator("#search li")).to_contain_text("Uma zebra <img src=x> &amp; aqui")


def test_a_language_with_no_pages_yet_finds_nothing(visit, course):
    for page in course.root.rglob("*.es.md"):
        page.unlink()
    course.build()
    with hosting(course.root / "site") as address:
        page = visit(f"{address}es/")
        assert search(page, "laço") == []
        expect(page.locator("#search [role=status]")).to_have_text("No se encontró nada.")


@pytest.mark.parametrize("start", ["", LESSON])
@pytest.mark.parametrize(
    ("query", "title", "marked"),
    [
        ("max_iterations", "Uma tarefa, quatro programas", "max_iterations"),
        ("ResultError", "", "ResultError"),
        ("orcamento", "", "rçamento"),
        ("abstração", "O espectro", "abstração"),
        ("cai pela metade", "", "metade"),
    ],
)
def test_the_picked_match_is_on_screen_and_marked(visit, home, start, query, title, marked):
    page = visit(home + start, PHONE)
    search(page, query)
    page.locator("#search li a", has_text=title).first.click()
    expect_on_screen(page, ".page .found", marked)
    assert "?" not in page.url


@pytest.mark.parametrize("word", ["Marmelada", "Jabuticaba"])
@pytest.mark.parametrize("width", [PHONE, 1366])
def test_a_match_deep_in_tabs_and_blocks_or_in_a_diagram(visit, small, word, width):
    page = visit(small, width)
    assert search(page, word.lower()) == [f"{small}fundo/#camadas"]
    page.click("#search li a")
    expect_on_screen(page, ".found", word)


def test_a_second_search_replaces_the_marks_without_loading_the_page(visit, small):
    page = visit(f"{small}fundo/", PHONE)
    page.evaluate("window.same = true")
    for word in ("Marmelada", "alemães"):
        search(page, word)
        page.click("#search li a")
        expect_on_screen(page, ".found", word)
    expect(page.locator(".found")).to_have_count(1)
    assert page.evaluate("window.same")


def test_an_anchor_opens_what_holds_it(visit, small):
    expect_on_screen(visit(f"{small}fundo/#fundo-mesmo", PHONE), "#fundo-mesmo", "Marmelada")
    page = visit(f"{small}fundo/", PHONE)
    # The second time, the anchor is already in the address.
    for _ in range(2):
        page.get_by_text("Ir ao fundo").click()
        expect_on_screen(page, "#fundo-mesmo", "Marmelada")
        page.get_by_text("Fora", exact=True).click()
        expect(page.locator("#fundo-mesmo")).to_be_hidden()


def test_real_matches_or_none(visit, home):
    page = visit(home, PHONE)
    for query in ("asdfgh", "harnessxyz", "loop asdfgh", "+++"):
        assert search(page, query) == []
        expect(page.locator("#search [role=status]")).to_have_text("Nada encontrado.")
    assert search(page, "abstração")
    assert {text.lower() for text in page.locator("#search mark").all_inner_texts()} <= {"abstração", "abstrações"}
    assert violations(page) == []
    assert not scrolls_sideways(page)


def test_forms_of_a_word_find_each_other(visit, small):
    page = visit(small, PHONE)
    forms = {
        "iterações": ["iteração"],
        "funcao": ["funções"],
        "alemão": ["alemães"],
        "pães": ["Pão"],
        "mãos": ["mão"],
        "cidadão": ["cidadãos"],
        "modelos": ["modelo"],
        "limit": ["limites"],
        "3.5": ["3.5"],
        '"as funções"': ["as funções"],
        '"funções as"': [],
        "mães": [],
        "modos": [],
    }
    for query, marked in forms.items():
        search(page, query)
        assert page.locator("#search a[href*='fundo/'] mark").all_inner_texts() == marked, query


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_language(visit, small, language):
    sentence, word, absent = LANGUAGES[language]
    page = visit(f"{small}{language}/", PHONE)
    assert search(page, absent) == []
    assert search(page, word) == [f"{small}{language}/fundo/#camadas"]
    expect(page.locator("#search li")).to_contain_text(sentence.replace("*", ""))
    marked = page.inner_text("#search mark")
    page.click("#search li a")
    expect_on_screen(page, ".found", marked[0])
    assert "".join(page.locator(".found").all_inner_texts()) == marked


@pytest.mark.parametrize(
    "lost",
    ["worker.js", "words.js", "pagefind.js", "entry.json", ".pf_meta", ".pagefind", ".pf_index", ".pf_fragment"],
)
def test_a_lost_connection_is_explained_and_recovered_from(visit, small, lost):
    page = visit(small, PHONE)
    page.context.route(lambda address: lost in address, lambda route: route.abort())
    assert search(page, "marmelada") == []
    expect(page.locator("#search [role=status]")).to_contain_text("não carregou")
    page.context.unroute_all()
    assert search(page, "marmelad") == [f"{small}fundo/#camadas"]


def test_says_when_it_is_loading_and_starts_again_on_reconnecting(visit, small):
    page = visit(small, PHONE)
    held = []
    page.context.route("**/*.pf_index", lambda route: route.continue_() if held else held.append(route))
    page.click("#search-button")
    with page.context.expect_event("request", lambda request: ".pf_index" in request.url):
        page.fill("#search input", "marmelada")
    expect(page.locator("#search .loading")).to_have_text("Carregando…")
    expect(page.locator("#search [role=status]")).to_be_empty()
    page.context.set_offline(True)
    page.context.set_offline(False)
    expect(page.locator("#search li")).to_have_count(1)
    expect(page.locator("#search .loading")).to_be_empty()


def test_a_phrase_is_found_behind_many_pages_that_only_have_its_words(visit, small):
    assert search(visit(small, PHONE), '"pera verde"') == [f"{small}rara/#r"]


def test_enter_waits_for_the_results(visit, small):
    page = visit(small, PHONE)
    page.click("#search-button")
    page.fill("#search input", "marmelada")
    page.keyboard.press("Enter")
    expect_on_screen(page, ".found", "Marmelada")
