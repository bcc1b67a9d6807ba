import socket

import pytest

from sites import Site, block

CAUSES = {
    "missing-module": ("", "import absent_module.part", "import 'absent_module'"),
    "earlier-name": ("early = 1", "print(early)", "`continue: true`"),
    "undefined-name": ("", "print(nowhere)", "`preamble`"),
    "top-level-await": ("", "import asyncio\nawait asyncio.sleep(0)", "`await: true`"),
    "fragment": ("", "return 1", "fragments, which can't run alone"),
    "syntax": ("", "def f(...):", "`leave_out: true`"),
    "network": ("", "import socket\nsocket.create_connection(('127.0.0.1', PORT))", "`compile: true`"),
}


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    site = Site.plain(tmp_path_factory.mktemp("causes"))
    site.write("docs/index.md", block("import another_absent_module") + block("1 / 0") * 3)
    with socket.create_server(("127.0.0.1", 0)) as server:
        for kind, (first, code, _) in CAUSES.items():
            bad = block(code.replace("PORT", str(server.getsockname()[1])))
            site.write(f"docs/{kind}.md", block(first or "pass") + bad * (7 if kind == "syntax" else 3))
        yield site


def test_json_lists_each_problem_and_each_group(failing):
    report = failing.check("snippets")
    assert len(report["problems"]) == report["snippets"]["failed"] == 29
    lone = next(each for each in report["problems"] if each["path"] == "docs/index.md")
    assert lone["cause"] == {"kind": "missing-module", "subject": "another_absent_module"}
    groups = {group["cause"]["kind"]: group for group in report["groups"]}
    assert groups.keys() == CAUSES.keys()
    for kind, group in groups.items():
        assert CAUSES[kind][2] in group["message"] + group["fix"]
        assert {place["path"] for place in group["places"]} == {f"docs/{kind}.md"}


def test_text_says_a_shared_cause_once(failing):
    text = failing.lessonkit("check", "snippets", status=1)
    assert text.count("Fix: ") == len(CAUSES) + 4
    assert "docs/syntax.md:6: 7 blocks are not valid Python\n    docs/syntax.md:6: SyntaxError" in text
    assert "and 2 more" in text
    assert text.endswith("run `lessonkit baseline`.\n")


@pytest.mark.parametrize(("options", "count"), [([], len(CAUSES) + 4), (["--ungrouped"], 29)])
def test_annotations(failing, options, count):
    assert failing.lessonkit("check", "snippets", "--format=github", *options, status=1).count("::error ") == count
