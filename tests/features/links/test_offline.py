import pytest

from sites import LESSON, Site, as_text

BAD = {
    "[a](absent.md)": "leads to no page or file",
    "[a](practice.md#nope)": "names an anchor",
    "[a](modulo-1/primeira-licao/index.md#lop)": "Did you mean 'loop'?",
    "[a](modulo-1/primeira-licao/index.md#zzz)": "Use one of: diagram-1",
    "![a](img\\a.png)": "has a backslash",
    "[a](#nowhere)": "names an anchor",
    "![a](absent.png)": "leads to no page or file",
    "![a](../FOTO%20ação.png)": "letter case",
    '<a href="../raw/">a</a>': "leads to no page or file",
    '<img src="raw.png" alt="">': "leads to no page or file",
    '<img srcset="set.png 2x" alt="">': "leads to no page or file",
    "[some *text*][undefined]": "undefined reference",
    "[a](/practice/)": "leaves the site",
    "[a](https://example.org/sub/gone/)": "leads to no page or file",
    "[a](official:nope)": "unknown official link",
    '<a href="official:raw">a</a>': "is not resolved",
    "[a](oficial:tools)": "has the unknown scheme 'oficial' Did you mean 'official:'?",
    "[a](htps://example.org)": "has the unknown scheme 'htps' Did you mean 'https:'?",
    "[a](localhost:8000/a)": "has the unknown scheme 'localhost'",
    "[a](https:/example.org)": "has no valid host name",
    "[a](https://example,org)": "has no valid host name",
    "[a](https://https://example.org)": "has no valid host name",
    "[a](mailto:nobody)": "has no e-mail address",
    "![a](C:/course/a.png)": "names a file on the author's computer",
    "[a](file:///home/a.pdf)": "names a file on the author's computer",
    "[a]()": "this link has no address",
    '<img src="" alt="">': "this link has no address",
    '<img srcset="/sub/assets/logo.svg 1x,tight.png 2x" alt="">': "the link tight.png leads to no page or file",
    '<p style="background: url(inline.png)">a</p>': "the link inline.png leads to no page or file",
    "<style>p { background: URL('sheet.png') }</style>": "the link sheet.png leads to no page or file",
    "[`fill()`][nowhere]": "the link [`fill()`][nowhere] is an undefined reference",
    "[`a[0]`][]": "is an undefined reference",
    "[1][note]": "is an undefined reference",
    "[a] (practice.md)": "shows as text",
    "[a](unclosed.md": "shows as text",
    '<a href="http://[bad">a</a>': "not a valid address",
}
GOOD = (
    "[a](practice.md) [b](modulo-1/primeira-licao/index.md#loop) ![c](<foto ação.png>) [d](mailto:a@example.org) "
    "`[a](absent.md)` `a[0][1]` a[i][j] [e](https://example.org/elsewhere) <a href='../practice/'>f</a> "
    r"[g](https://example.org/sub/a/../practice/) [h](slack://open) \[i\](j) [k] (see above)"
)


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    course = Site.course(tmp_path_factory.mktemp("course"))
    course.write("docs/foto ação.png", b"")
    course.write("docs/links.es.md", "\n\n".join(["---\ntitle: a\n---", GOOD, *BAD]))
    course.write("docs/links.pt.md", "# A\n")
    return course, course.check("links", SITE_URL="https://example.org/sub/")


@pytest.mark.parametrize("link", BAD)
def test_a_bad_link_is_reported_at_its_line(checked, link):
    course, report = checked
    place = f"docs/links.es.md:{course.read('docs/links.es.md').splitlines().index(link) + 1}: "
    found = [text for text in map(as_text, report["problems"]) if text.startswith(place)]
    assert [BAD[link] in text for text in found] == [True], report["problems"]


def test_good_links_pass_and_outside_ones_are_counted(checked):
    assert len(checked[1]["problems"]) == len(BAD)
    assert checked[1]["summaries"]["links"].endswith(
        "2 links to other programs not checked; 1 outside links not checked (use --online)"
    )


def test_one_page_is_checked_against_the_anchors_of_others(course):
    course.append("docs/index.en.md", "\n[a](modulo-1/primeira-licao/index.md#loop) [b](practice.md#nope)\n")
    course.append(f"{LESSON}.en.md", "\n[a](absent.md)\n")
    assert "practice.md#nope" in course.only_problem("links", "--page", "docs/index.en.md")


def test_a_site_without_our_plugin(site):
    site.write("part.md", "\n[a](absent.md)\n")
    site.write("docs/index.md", '# A\n\n--8<-- "part.md"\n')
    assert site.only_problem("links").startswith("part.md:2: the link absent.md")


def test_official_links_follow_the_readers_language(course):
    official = "[{base: 'https://example.org/{language}/', languages: {en: en, pt: pt-BR}, pages: {tools: a/b}}]"
    course.edit("mkdocs.yml", "  - lessonkit\n", f"  - lessonkit: {{official_links: {official}}}\n")
    course.write("docs/a.pt.md", "[a](official:tools#c)\n")
    course.build()
    for prefix, code in {"": "pt-BR", "en/": "en", "es/": "en"}.items():
        assert f'href="https://example.org/{code}/a/b#c"' in course.read(f"site/{prefix}a/index.html")
        assert course.read(f"site/{prefix}a.md") == f"[a](https://example.org/{code}/a/b#c)\n"


def test_a_stylesheets_addresses_are_checked_at_their_line(course):
    css = '/* url(a.png) */\na { content: "url(b.png)"; mask: url(#c), url("data:,d"), url(../assets/logo.svg) }\n'
    course.write("docs/css/a.css", css + "@import 'absent.css';\n")
    assert course.only_problem("links").startswith("docs/css/a.css:3: the link absent.css leads to no page or file")


def test_a_link_from_the_theme_is_reported_once_where_it_is_written(site):
    site.append("mkdocs.yml", "# gone.svg\nextra_css: [css/não há.css]\nnav: [index.md, a/b.md, lost.md]\n")
    site.append("mkdocs.yml", "theme:\n  name: material\n  custom_dir: theme\n  favicon: gone.svg\n")
    links = "<a href=\"{{ 'about/' | url }}\">a</a>\n<a href=\"{{ ('x' ~ 'y') | url }}\">b</a>"
    site.write("theme/main.html", f'{{% extends "base.html" %}}\n{{% block footer %}}\n{links}{{% endblock %}}')
    site.write("docs/a/b.md", "# B\n")
    problems = site.problems("links")
    assert [(each["path"], each["line"], each["message"].partition(" leads")[0]) for each in problems] == [
        ("docs/a/b.md", 1, "the link xy"),
        *(
            ("mkdocs.yml", site.line_of("mkdocs.yml", key), f"the link {name}")
            for key, name in (("extra_css", "css/não há.css"), ("nav:", "lost.md"), ("favicon", "gone.svg"))
        ),
        ("theme/main.html", 3, "the link about/"),
    ]
    assert all(each["message"].endswith("on 2 pages.") for each in problems)
