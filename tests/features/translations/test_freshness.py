import json
import re
import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mkdocs.utils.meta import get_data
from selectolax.lexbor import LexborHTMLParser

from lessonkit.features.translations.fingerprints import sections_of
from sites import LESSON, as_text, block, pages_of

PT, EN, ES = (f"{LESSON}.{language}.md" for language in ("pt", "en", "es"))
BUILT = "site/en/modulo-1/primeira-licao/index.html"


def notices(course):
    return [as_text(notice) for notice in course.check("translations")["notices"]]


@pytest.mark.usefixtures("new_processes")
def test_a_changed_paragraph_outdates_its_section_until_it_is_accepted(course):
    course.edit(PT, "repete o seu corpo", "executa o seu corpo")
    report = course.check("--update")
    assert report["problems"] == []
    assert [(each["path"], each["line"]) for each in report["notices"]] == [
        (page, course.line_of(page, "{#loop}")) for page in (EN, ES)
    ]
    assert len(course.problems("translations", "--strict")) == 2
    assert f"{PT}  1 outdated  1 outdated" in course.lessonkit("translations")
    diff = course.lessonkit("translations", "diff", EN)
    assert "-Um laço repete o seu corpo" in diff
    assert "+Um laço executa o seu corpo" in diff

    course.build()
    [link] = LexborHTMLParser(course.read(BUILT)).css("#loop + .notice[lang=en] a")
    assert link.attributes["href"] == "../../../modulo-1/primeira-licao/#loop"
    assert course.read(BUILT).count('class="notice"') == 1

    assert course.lessonkit("translations", "accept", EN) == f"{EN}: accepted loop\n"
    assert [notice.partition(":")[0] for notice in notices(course)] == [ES]


def test_editing_a_translation_or_an_output_outdates_nothing(course):
    course.edit(EN, "repeats its body", "runs its body")
    course.edit(PT, "Volta número 0", "Outra coisa")
    assert course.check("translations", "--strict")["problems"] == []


def test_added_and_removed_sections(course):
    course.append(PT, "\n## Extra {#extra}\n\nTexto.\n")
    assert "the section 'extra' is missing" in notices(course)[0]
    assert "is missing" in course.lessonkit("translations", "accept", EN, status=1)
    course.build()
    assert "a section that is not translated" in course.read(BUILT)

    course.append(EN, "\n## More\n\nText.\n")
    assert "## Title {#extra}" in course.only_problem("translations")
    course.edit(EN, "## More", "## More {#extra}")
    course.lessonkit("translations", "accept", EN, "--section", "extra")
    course.edit(PT, "\n## Extra {#extra}\n\nTexto.\n", "")
    assert ["removed from the original" in notice for notice in notices(course)] == [True]


def test_accepting_needs_a_translation_and_a_real_section(course):
    assert "not a translation" in course.lessonkit("translations", "accept", PT, status=2)
    assert "Did you mean 'loop'?" in course.lessonkit("translations", "accept", EN, "--section", "lop", status=2)


def test_an_untranslated_page_is_marked_with_its_true_language(course):
    (course.root / EN).unlink()
    assert "missing its 'en' translation" in notices(course)[0]
    course.build(SITE_URL="https://example.org/")
    page = LexborHTMLParser(course.read(BUILT))
    assert page.css_first("html[lang=en] .page[lang=pt] .notice[lang=en]").text().startswith("This page has not been")
    assert page.css_first("[rel=canonical]").attributes["href"] == "https://example.org/modulo-1/primeira-licao/"
    assert not page.css("link[hreflang=en]")
    assert "en/modulo-1" not in course.read("site/sitemap.xml")


def test_a_new_translation_is_not_accepted_and_a_stray_one_has_no_original(course):
    for name in ("a.pt", "a.en", "a.es", "b.en"):
        course.write(f"docs/{name}.md", "# A\n")
    assert [notice["message"] for notice in course.check("translations")["notices"]] == [
        *["this translation is not accepted yet"] * 2,
        "this page has no original",
    ]


def test_stamps_left_behind_by_a_rename_are_reported(course):
    course.write("docs/old.stamps.json", course.read("docs/index.stamps.json"))
    assert "these stamps have no page" in course.only_problem("translations", "--strict")


def test_damaged_stamps_are_reported_and_kept(course):
    course.write(f"{LESSON}.stamps.json", "<<<<<<< HEAD")
    assert "invalid JSON" in course.only_problem("translations")
    course.lessonkit("translations", "accept", EN, status=1)
    assert course.read(f"{LESSON}.stamps.json") == "<<<<<<< HEAD"


def test_a_single_language_folder_is_built_once_and_never_counted(course):
    course.edit("mkdocs.yml", "  - lessonkit\n", "  - lessonkit: {single_language: {guide: en}}\n")
    course.write("docs/guide/index.md", "# Guide\n")
    for language in ("pt", "en", "es"):
        course.append(f"docs/index.{language}.md", "\n[a](guide/index.md)\n")
    course.lessonkit("translations", "accept", "docs")
    assert course.problems("--strict") == []
    course.build()
    assert [path for path in course.files("site") if path.endswith("guide/index.html")] == ["en/guide/index.html"]


def test_a_fourth_language_needs_no_code(course):
    course.edit("mkdocs.yml", "        - locale: es", "        - {locale: fr, name: Français}\n        - locale: es")
    assert "no interface strings for 'fr'" in course.only_problem("translations")
    course.lessonkit("new", "language", "fr")
    strings = "overrides/strings/fr.yml"
    course.edit(strings, "nav.home: Home", "nav.home: Accueil")
    course.write(f"{LESSON}.fr.md", course.read(EN))
    course.lessonkit("translations", "accept", f"{LESSON}.fr.md")
    assert course.problems() == []
    course.build()
    assert "Accueil" in course.read("site/fr/modulo-1/primeira-licao/index.html")

    course.edit(strings, "nav.manual", "nav.manuals")
    course.edit(strings, "Pick {count}", "Choisir {nombre}")
    messages = [problem["message"] for problem in course.problems("translations")]
    assert messages == [
        "the interface string 'nav.manual' is missing",
        "unknown interface string 'nav.manuals'",
        "'quiz.pick_many' has lost {count}",
    ]


WORDS = st.lists(st.sampled_from(["ação", "a\u0301gua", "`a b`", "**um**", "-", "1.", "(x)"]), min_size=1, max_size=30)


@given(
    words=WORDS, widths=st.tuples(st.integers(8, 80), st.integers(8, 80)), prefix=st.sampled_from(["", "> ", "    "])
)
def test_wrapping_changes_no_fingerprint_and_a_word_changes_one(words, widths, prefix):
    def prints(width, extra=""):
        text = textwrap.fill(
            " ".join(words) + extra, width, initial_indent=prefix, subsequent_indent=prefix, break_long_words=False
        )
        page = f"# T\n\n## A\n\n{text}\n\n```python\n# not a heading\n```\n\n## B {{#b}}\n\nFim.\n"
        return {name: section.fingerprint for name, section in sections_of(page, get_data).items()}

    first, changed = prints(widths[0]), prints(widths[0], " mais")
    assert first == prints(widths[1])
    assert {name: first[name] != changed[name] for name in first} == {"top": False, "a": True, "b": False}


def underlined(course):
    for language in ("pt", "en", "es"):
        course.write(f"docs/a.{language}.md", "T\n=\n\nUm.\n\nA {#a}\n---\n\nDois.\n\n## B {#b}\n")


def test_an_underlined_heading_starts_a_section(course):
    underlined(course)
    course.lessonkit("translations", "accept", "docs")
    course.edit("docs/a.pt.md", "Dois", "Três")
    assert [notice.splitlines()[0] for notice in notices(course)] == [
        f"docs/a.{language}.md:6: the section 'a' is outdated" for language in ("en", "es")
    ]
    course.build()
    assert LexborHTMLParser(course.read("site/en/a/index.html")).css("#a + .notice")


def test_stamps_that_knew_no_underlined_heading_still_hold(course):
    underlined(course)
    accepted = {language: {"top": "a4e946f87990f9a1", "b": "61f3483cf7bc0650"} for language in ("en", "es")}
    course.write("docs/a.stamps.json", json.dumps({"version": 1, "accepted": accepted, "originals": {}}))
    assert course.problems("translations", "--strict") == []
    course.edit("docs/a.pt.md", "Dois", "Três")
    assert len(notices(course)) == 4


HEADINGS = ["# A", "## B {#x}", "### C ###", "D\n---", "E {#y}\n===", "text", "text\nmore\n---", "---", "    F\n---"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*HEADINGS, "```\n## no\n```", "<!--\n## no\n-->"]), max_size=8, unique=True))
def test_fingerprints_start_where_the_pages_sections_do(site, pieces):
    text = "\n\n".join(["# Title", *pieces]) + "\n"
    site.write("docs/index.md", text)
    rendered = [(each.id, each.at.line) for each in pages_of(site.root)[0].sections[2:]]
    assert [(name, each.line) for name, each in sections_of(text, get_data).items()][1:] == rendered


def translated(course, text):
    for language in ("pt", "en", "es"):
        course.write(f"docs/a.{language}.md", f"# T\n\n## A\n\n{text.replace('LANGUAGE', language)}\n## B\n")
    course.lessonkit("translations", "accept", "docs")


def outdated(course):
    return [each["message"] for each in course.check("translations")["notices"] if each["path"] == "docs/a.en.md"]


OLD = block("old", language="output")


@pytest.mark.parametrize(
    ("text", "file", "is_tracked"),
    [
        ('--8<-- "outer.LANGUAGE.md"\n', "inner.pt.md", True),
        ('--8<-- "outer.LANGUAGE.md"\n', "inner.en.md", False),
        (block('--8<-- "code.py:1:1"'), "code.py", True),
        (block('--8<-- "code.py:2:2"'), "code.py", False),
        ('--8<-- "recorded.md"\n', "recorded.md", False),
        (block("ls", language="bash") + block("old", "skip=a", "output"), "docs/a.pt.md", True),
        (block("f()", "skip=a") + OLD, "docs/a.pt.md", True),
        (block("f()") + OLD, "docs/a.pt.md", False),
    ],
)
def test_includes_and_hand_written_output_are_tracked(course, text, file, is_tracked):
    for language in ("pt", "en", "es"):
        course.write(f"outer.{language}.md", f'--8<-- "inner.{language}.md"\n')
        course.write(f"inner.{language}.md", "old\n")
    course.write("code.py", "old\nother\n")
    course.write("recorded.md", block("f()") + OLD)
    translated(course, text)
    course.edit(file, "old", "new")
    assert outdated(course) == ["the section 'a' is outdated\n-old\n+new"] * is_tracked
    course.build()
    assert ('class="notice"' in course.read("site/en/a/index.html")) == is_tracked
    course.lessonkit("translations", "accept", "docs/a.en.md")
    assert outdated(course) == []


def test_version_1_stamps_hold_and_the_next_accept_tracks_what_they_lack(course):
    translated(course, block("old", "skip=a", "output"))
    stamps = json.loads(course.read("docs/a.stamps.json"))
    course.write("docs/a.stamps.json", json.dumps({"version": 1, "accepted": stamps["accepted"], "originals": {}}))
    course.edit("docs/a.pt.md", "old", "new")
    assert outdated(course) == []
    assert course.lessonkit("translations", "accept", "docs/a.en.md") == "docs/a.en.md: already up to date\n"
    course.edit("docs/a.pt.md", "new", "newer")
    assert outdated(course) == ["the section 'a' is outdated\n-new\n+newer"]


def add_language(course, code):
    course.edit("mkdocs.yml", "        - locale: es", f"        - {{locale: {code}, name: X}}\n        - locale: es")
    course.lessonkit("new", "language", code)
    for page in ("docs/index", "docs/practice", LESSON):
        course.write(f"{page}.{code}.md", course.read(f"{page}.en.md"))
    course.lessonkit("translations", "accept", "docs")


def test_strings_that_are_still_the_english_copy_fail_a_strict_check(course):
    add_language(course, "fr")
    line = course.line_of("overrides/strings/fr.yml", "nav.light")
    problem = course.only_problem("translations", "--strict")
    assert re.match(rf"overrides/strings/fr.yml:{line}: \d+ of these interface strings are still in English", problem)


@pytest.mark.parametrize("code", ["pt-PT", "en-US", "es_MX", "zh-Hans", "zh-Hant-TW", "yo"])
def test_every_locale_that_is_accepted_builds(course, code):
    add_language(course, code)
    assert course.problems(*["--strict"] * (code[:2] in ("pt", "en", "es"))) == []
    course.build()
    page = LexborHTMLParser(course.read(f"site/{code}/modulo-1/primeira-licao/index.html"))
    assert page.root.attributes["lang"] == code.replace("_", "-")
    assert page.css_first(".question-number").text()[:4] == {"pt": "Ques", "es": "Preg"}.get(code[:2], "Ques")


def test_a_code_that_static_i18n_would_refuse_is_not_accepted(course):
    assert "is not a language code" in course.lessonkit("new", "language", "pt-Br", status=2)
