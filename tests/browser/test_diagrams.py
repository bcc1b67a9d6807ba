import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from sites import ROOT, Site, block

FIXTURES = Path(__file__).parent / "fixtures"
GALLERY = (FIXTURES / "diagrams.md").read_text("utf-8")
NAMES = re.findall(r"^## (.*)", GALLERY, re.MULTILINE)
FAULTS = "diagram => import('/legibility.js').then(({ faults }) => faults(diagram))"
CROSSED_TITLES = "diagram => import('/legibility.js').then(({ crossedTitles }) => crossedTitles(diagram))"
SPECTRA = [
    re.findall(r"```mermaid\n.*?```\n", page.read_text("utf-8"), re.DOTALL)[0]
    for page in sorted(ROOT.glob("docs/dominio-1/quatro-formas/index.*.md"))
]


@pytest.fixture(scope="module")
def gallery(browser, tmp_path_factory):
    site = Site.course(tmp_path_factory.mktemp("gallery") / "course")
    site.write("docs/kinds.pt.md", GALLERY)
    site.write("docs/spectra.pt.md", "# Spectra\n\n" + "\n".join(SPECTRA))
    site.write("docs/live.pt.md", "# Live\n\n" + block('%% live\npacket-beta\n0-15: "Kind"', language="mermaid"))
    site.write("docs/legibility.js", (FIXTURES / "legibility.js").read_bytes())
    site.build()
    with hosting(site.root / "site", "/") as address:
        yield address


def diagrams_of(page):
    return dict(zip(NAMES, page.locator(".diagram").all(), strict=True))


def test_the_gallery_has_every_kind_that_mermaid_draws(visit, gallery):
    page = visit(f"{gallery}kinds/")
    drawn = [each.get_attribute("aria-roledescription") for each in page.locator(".diagram > div > svg").all()]
    kinds = [each.name.removeprefix("diagram-") for each in ROOT.glob("node_modules/@mermaid-js/diagram-*")]
    assert kinds
    assert [kind for kind in kinds if not any(each.lower().startswith(kind) for each in drawn)] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [375, 1366])
def test_every_kind_is_legible(visit, gallery, width, scheme):
    page = visit(f"{gallery}kinds/", width, color_scheme=scheme)
    assert (page.get_attribute("body", "data-md-color-scheme") == "slate") == (scheme == "dark")
    assert {name: found for name, each in diagrams_of(page).items() if (found := each.evaluate(FAULTS))} == {}
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("text { font-size: 6px }", "small"),
        ("text { fill: #ddd }", "faint"),
        ("text { text-transform: uppercase }", "capitalised"),
        ("text { translate: 900px }", "cut"),
        (".node { transform: none }", "overlapped"),
        ("path { stroke: var(--paper) }", "vanished"),
    ],
)
def test_the_measure_finds_each_fault(visit, gallery, rule, fault):
    page = visit(f"{gallery}kinds/")
    page.add_style_tag(content=f".diagram {rule}")
    assert any(each.startswith(fault) for each in diagrams_of(page)["Flowchart"].evaluate(FAULTS))


@pytest.mark.parametrize("width", [375, 1366])
def test_charts_are_drawn_for_their_column(visit, gallery, width):
    diagrams = diagrams_of(visit(f"{gallery}kinds/", width))
    for name in ("Gantt", "XY chart", "Packet", "Sankey", "Wardley"):
        assert diagrams[name].evaluate("each => each.scrollWidth <= each.clientWidth"), name
        assert (diagrams[name].get_by_role("img").bounding_box()["width"] > 600) == (width == 1366), name


def test_no_arrow_crosses_a_title_in_the_lesson_on_a_phone(visit, gallery):
    spectra = visit(f"{gallery}spectra/", 375).locator(".diagram").all()
    assert [each.evaluate(CROSSED_TITLES) for each in spectra] == [[], [], []]
    # This arrow has no way round, and passes behind the title.
    flowchart = diagrams_of(visit(f"{gallery}kinds/", 375))["Flowchart"]
    assert flowchart.evaluate(CROSSED_TITLES) == ["The publishing host"]


def test_a_live_diagram_is_legible_and_asks_nothing_of_another_host(visit, gallery):
    asked = []
    page = visit(f"{gallery}live/", 375, lambda page: page.on("request", lambda each: asked.append(each.url)))
    expect(page.locator(".live svg")).to_contain_text("Kind")
    assert page.locator(".diagram").evaluate(FAULTS) == []
    assert page.locator(".mermaid").count() == 0
    assert [each for each in asked if not each.startswith(gallery)] == []
