import signal
import subprocess
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from benchmarks.course import make_course
from sites import BIN, ENVIRONMENT, LESSON, Site, block, fetch, wait_until

ADDRESS = "modulo-1/primeira-licao/"


def page(course, address):
    return LexborHTMLParser(course.read(f"site/{address}index.html"))


def test_navigation_comes_from_folders_and_front_matter(course):
    course.lessonkit("new", "lesson", "modulo-1/a depois", "--title", "<b>Laços</b> & *ações*")
    course.lessonkit("new", "lesson", "modulo-10/dez")
    course.lessonkit("new", "lesson", "modulo-2/dois")
    course.build()
    titles = [link.text() for link in page(course, "").css(".course a")]
    assert titles == ["Primeira lição", "<b>Laços</b> & *ações*", "Dois", "Dez"]
    assert page(course, "en/modulo-1/a depois/").css_first(".lesson-header").text().split()[:4] == [
        "Module",
        "1",
        "Lesson",
        "2",
    ]
    assert "Dois" in page(course, "modulo-1/a depois/").css_first(".md-footer__link--next").text()
    assert page(course, "modulo-1/a depois/").css_first("title").text().startswith("<b>Laços</b> & *ações*")
    bold = [node.text() for address in ("", ADDRESS, "modulo-1/a depois/") for node in page(course, address).css("b")]
    assert "Laços" not in bold


@pytest.mark.parametrize("url", ["https://example.org/", "https://example.org/sub/path/"])
def test_addresses_for_search_engines_and_models(course, url):
    course.build(SITE_URL=url)
    spanish = page(course, f"es/{ADDRESS}")
    versions = {"pt": url + ADDRESS, "en": f"{url}en/{ADDRESS}", "es": f"{url}es/{ADDRESS}"}
    links = {link.attributes["hreflang"]: link.attributes["href"] for link in spanish.css("link[hreflang]")}
    assert links == versions | {"x-default": versions["pt"]}
    assert spanish.css_first("[rel=canonical]").attributes["href"] == versions["es"]
    assert page(course, "").css_first("[rel=canonical]").attributes["href"] == url
    assert spanish.css_first("[name=description]").attributes["content"].startswith("Di en una frase")
    listed = {node.text for node in ElementTree.parse(course.root / "site/sitemap.xml").iterfind(".//{*}loc")}
    assert listed == {url + prefix + rest for prefix in ("", "en/", "es/") for rest in ("", "practice/", ADDRESS)}
    assert f"- [First lesson]({url}en/{ADDRESS}index.md): Say in one" in course.read("site/en/llms.txt")
    assert "Primeira" not in course.read("site/en/llms.txt")
    assert course.read(f"site/en/{ADDRESS}index.md").startswith("# First lesson\n")
    assert course.problems("links", SITE_URL=url) == []


def test_a_build_only_reads_and_publishes_none_of_its_input(course, tmp_path):
    course.append(f"{LESSON}.pt.md", "\n" + block(f"open({str(tmp_path / 'ran')!r}, 'w')", "replies=a"))
    course.write("docs/modulo-1/primeira-licao/replies/a.yml", "replies: []")
    before = course.files("docs")
    course.build()
    assert course.files("docs") == before
    assert not (tmp_path / "ran").exists()
    assert [path for path in course.files("site") if path.endswith((".yml", ".stamps.json"))] == []


def test_a_site_can_switch_the_playground_off(course):
    course.build()
    assert "assets/runtime/python.bin" in course.files("site")
    course.edit("mkdocs.yml", "  - lessonkit\n", "  - lessonkit: {playground: false}\n")
    course.build()
    assert [path for path in course.files("site") if "runtime" in path or "playground" in path] == [
        "assets/playground/drafts.js"
    ]
    assert "playground" not in course.read(f"site/{ADDRESS}index.html")


def test_a_site_in_one_language(course):
    course.write("mkdocs.yml", "site_name: a\ndocs_dir: one\ntheme: material\nplugins: [lessonkit]\n")
    course.write("one/index.md", course.read(f"{LESSON}.en.md"))
    course.build()
    assert len(page(course, "").css(".diagram, .snippet .output, .question")) == 3
    assert course.problems("--strict") == []


@pytest.mark.parametrize(
    "mistake", ["[a](absent.md)", block("graph LR\n-->", language="mermaid"), '--8<-- "absent.md"']
)
def test_a_failed_build_leaves_nothing_to_publish(course, mistake):
    course.build()
    course.append(f"{LESSON}.es.md", f"\n{mistake}\n")
    course.build(status=1)
    assert course.files("site") == {}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_build_leaves_nothing_to_publish(course, tmp_path, number):
    course.build()
    course.write("hook.py", "import time\ndef on_post_build(config):\n    open('half', 'w')\n    time.sleep(30)\n")
    course.append("mkdocs.yml", "hooks: [hook.py]\n")
    (temporary := tmp_path / "tmp").mkdir()
    environment = ENVIRONMENT | {"TMPDIR": str(temporary)}
    with subprocess.Popen([BIN / "mkdocs", "build", "-q"], cwd=course.root, env=environment) as build:
        wait_until((course.root / "half").exists)
        build.send_signal(number)
    assert course.files("site") == {}
    assert number == signal.SIGKILL or [*temporary.iterdir(), *course.root.glob(".site*")] == []
    course.write("hook.py", "def on_post_build(config):\n    open('site/CNAME', 'w')\n")
    course.build()
    assert {"CNAME", "index.html", "es/index.html"} <= course.files("site").keys()
    assert list(course.root.glob(".site*")) == []


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_nothing_of_the_last_site_is_left_but_what_is_hidden(course, jobs):
    for path in ("site/old/deep/index.html", "site/old.html", "site/.git/HEAD", "elsewhere/kept"):
        course.write(path, "")
    (course.root / "site/link").symlink_to(course.root / "elsewhere")
    course.build(LESSONKIT_JOBS=jobs)
    assert [path for path in course.files("site") if path.startswith(("old", "."))] == [".git/HEAD"]
    assert (course.root / "elsewhere/kept").exists()
    assert not (course.root / ".site.unfinished").exists()


def test_backups_and_nested_scripts_are_not_published(course):
    private = ["a.pt.md~", "#a.pt.md#", "a.stamps.json.orig", "a.md.BAK", "img/a.png.old", "Replies/old/a.YAML"]
    for name in [*private, "replies/a.png", "config.yml"]:
        course.write(f"docs/{name}", "secret" if name in private else "public")
    course.build()
    assert [path for path, content in course.files("site").items() if content == b"secret"] == []
    assert {"replies/a.png", "config.yml"} <= course.files("site").keys()


def test_a_title_stays_text_in_llms_txt(course):
    course.write("docs/a.pt.md", '---\ntitle: "a] <b> *c* d_e"\ndescription: "[f](g)\\n# h"\n---\n')
    course.build()
    assert r"- [a\] \<b> \*c\* d_e](a.md): \[f\](g) # h" in course.read("site/llms.txt").splitlines()


def test_parallel_serial_and_repeated_builds_are_identical(tmp_path):
    course = Site(make_course(tmp_path / "course", 18))
    course.append("docs/domain-2/lesson-9/index.en.md", "\n[a](../lesson-8/index.md#nope)\n")
    builds = []
    for jobs in ("1", "2", "2"):
        assert course.run("mkdocs", "build", LESSONKIT_JOBS=jobs, LESSONKIT_NO_CACHE="1").stderr.count("#nope") == 2
        builds.append(course.files("site"))
    assert builds[0] == builds[1] == builds[2]


def test_under_serve_a_rebuild_equals_a_cold_build(course):
    course.write("part.md", "Included once.\n")
    course.write("docs/extra.pt.md", '# Extra\n\n--8<-- "part.md"\n\n[a](other.md)\n')
    course.write("docs/other.pt.md", "# Other\n")
    changes = [
        lambda: course.edit(f"{LESSON}.pt.md", "repete", "executa"),
        lambda: course.write("part.md", "Included twice.\n"),
        lambda: (course.root / "docs/other.pt.md").rename(course.root / "docs/renamed.pt.md"),
        lambda: (course.root / f"{LESSON}.es.md").unlink(),
        lambda: course.edit("mkdocs.yml", "minNodeWidth: 0", "minNodeWidth: 150"),
        lambda: course.write("overrides/strings/pt.yml", "quiz.question: Pergunta\n"),
    ]
    with course.serving() as address:
        [served] = (course.root / "served").glob("mkdocs_*")

        def snapshot():
            with suppress(FileNotFoundError):  # A rebuild is under way.
                return course.files(served)

        for change in changes:
            before = wait_until(snapshot)
            change()
            course.run("mkdocs", "build", SITE_URL=address, LESSONKIT_NO_CACHE="1")
            cold = course.files("site")
            assert cold != before
            wait_until(lambda cold=cold: snapshot() == cold)


def test_under_serve_a_mistake_shows_in_the_page_and_the_terminal(course):
    source = f"{LESSON}.pt.md"
    good = course.read(source)
    line = course.edit(source, "] --> more", "] -- --> more")
    with course.serving() as address:
        assert f"{source}:{line}: the diagram can" in fetch(address + ADDRESS)
        course.write(source, good.replace("- [x]", "- [ ]"))
        wait_until(lambda: "has no right answer" in fetch(address + ADDRESS))
        course.write(source, good)
        wait_until(lambda: 'class="question"' in fetch(address + ADDRESS))
    assert f"{source}:{line}: the diagram can't be drawn" in course.read("serve.log")
    assert "has no right answer" in course.read("serve.log")


def test_instant_navigation_is_refused_with_several_languages(course):
    course.edit("mkdocs.yml", "theme:\n", "theme:\n  features: [navigation.instant]\n")
    assert "'navigation.instant' can't work with the i18n plugin" in course.build(status=1)


def test_a_font_is_loaded_only_if_the_site_names_one(course):
    course.build()
    assert "fonts.g" not in course.read("site/index.html")
    course.edit("mkdocs.yml", "theme:\n", "theme:\n  font: {text: Roboto, code: Roboto Mono}\n")
    course.build()
    assert "family=Roboto" in course.read("site/es/index.html")


def test_a_menu_stays_small_in_a_long_course(course):
    for number in range(100):
        course.write(f"docs/{'long/' if number % 2 else f'group-{number}/'}{number}.pt.md", f"# Page {number}\n")
    course.build()
    links = [link.text(strip=True) for link in page(course, "long/51/").css(".md-nav--primary a")]
    assert {"Page 49", "Page 53", "Group 98", "Módulo 1"} <= set(links)
    assert len(links) < 50


def test_a_menu_that_a_plugin_arranged_is_kept(course):
    course.write("hook.py", "def on_nav(nav, **_):\n    nav.items.reverse()\n")
    course.append("mkdocs.yml", "hooks: [hook.py]\n")
    course.build()
    assert page(course, "").css(".md-nav--primary > ul > li")[-1].css("[href='.']")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Title: a", "Did you mean 'title'?"),
        ("lesosn: 1", "Did you mean 'lesson'?"),
        ("icon: material/no-such", "there is no icon 'material/no-such'"),
        ("hide: 3", "hide"),
    ],
)
def test_a_slip_in_front_matter_is_reported_at_its_line(course, line, message):
    course.write("docs/a.pt.md", f"---\nsubtitle: b\n{line}\n---\n")
    said = course.build(status=1)
    assert "docs/a.pt.md:3: " in said
    assert message in said
