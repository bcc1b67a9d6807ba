import re

from lessonkit.features.search.text import searchable_html


def words(html):
    return re.sub(r"<[^>]+>", " ", searchable_html(html)).split()


def test_a_diagram_gives_its_labels_once():
    drawing = (
        "<svg><title>Name</title><style>a{}</style>"
        '<text><tspan x="1">two</tspan><tspan x="1">li<tspan>nes</tspan></tspan></text><text>&lt;b&gt;</text></svg>'
    )
    html = f'<div class="diagram" data-pagefind-ignore><div>{drawing}</div><div>{drawing}</div></div>'
    assert words(html) == ["two", "lines", "·", "&lt;b&gt;"]


def test_a_question_gives_its_stem_and_options_only():
    html = (
        '<section class="question"><p class="question-number">Question 1</p><div>Stem</div>'
        '<p class="question-hint">Pick</p><ol><li>Option</li></ol><div data-pagefind-ignore>Because</div></section>'
    )
    assert words(html) == ["Stem", "Option"]


def test_letters_without_spaces_are_parted_but_keep_their_marks():
    html = searchable_html('<h2 id="工具">工<b>具</b>API ใช้ &lt;</h2>')
    assert html.replace("\u2063 ", "|") == '<body><h2 id="工具">工|具|API ใ|ช้ &lt;</h2></body>'
