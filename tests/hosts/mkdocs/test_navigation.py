from selectolax.lexbor import LexborHTMLParser

from sites import Site


def test_a_manual_does_not_shift_the_groups_in_the_menu(tmp_path):
    site = Site.course(tmp_path)
    site.edit("mkdocs.yml", "  - lessonkit", "  - lessonkit:\n      single_language: {a-guide: en}")
    site.write("docs/a-guide/index.md", "# Guide\n")
    for number in range(1, 13):
        site.write(f"docs/g{number}/index.pt.md", f"# G{number}\n")
    site.build()
    menu = LexborHTMLParser(site.read("site/en/g6/index.html")).css_first(".md-nav--primary").text().split()
    assert [number for number in range(1, 13) if f"G{number}" in menu] == list(range(2, 11))
