"""Output shown inside a block, as pytest-examples writes it."""

import random

from sites import as_text, block

RIGHT = [
    "print(2 + 2)\n#> 4\nprint('unshown')\nprint()\n#>",
    "print(4)  #> 4",
    "for n in range(2):\n    print(n)\n    #> 0\n    #> 1\n    print('-')",
    "def f():\n    print('inner')\n    #> inner\nprint('first')\n#> first\nf()",
    "def f():\n    print('inner')\nf()\n#> inner",
    "print(\n    1,\n    2,\n)\n#> 1 2",
    "print(object())\n#> <object object at 0x0123456789ab>",
    "print(set('abcdefgh'))\n#> {'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'}",
    'print("a\\n\\n  b")\n"""\na\n\n  b\n"""',
    "print({'a': [1, 2], 'b': 'x y'})\n'''\n{\n    \"a\": [1, 2],\n    'b': 'x y',\n}\n'''",
    "print('id', id(1))\n#> id [...]",
    "text = '''\n#> no comment\n'''\n#>>> nor this",
    "import os\nos.system('echo child')\nprint(1)\n#> 1",
]
# Each as it is, and as --update leaves it.
WRONG = {
    "print(2 + 2)\n#> 5": "print(2 + 2)\n#> 4",
    "print(1)\n#> 2\nprint(2)\n#> 1": "print(1)\n#> 1\nprint(2)\n#> 2",
    "print('a\\nb')  #> c": "print('a\\nb')  #> a\n#> b",
    "for n in (0, 1):\n    print(n)\n    #> 0": "for n in (0, 1):\n    print(n)\n    #> 0\n    #> 1",
    "print(['x y'])\n'''\n['x  y']\n'''": "print(['x y'])\n'''\n['x y']\n'''",
    "print('\\\\N')\n'''\na\n'''": "print('\\\\N')\n#> \\N",
    "print('b id', id(1))\n#> a id [...]": "print('b id', id(1))\n#> b id [...]",
}


def test_right_comments_pass(site):
    site.write("docs/index.md", "".join(map(block, RIGHT)))
    report = site.check("snippets")
    assert (report["problems"], report["snippets"]["passed"]) == ([], len(RIGHT))


def test_wrong_comments_fail_and_are_updated_in_place(site):
    def page(codes):
        lines = "".join(map(block, codes)).split("\n")
        return "!!! note\r\n\r\n" + "".join(f"    {line}".rstrip() + "\r\n" for line in lines)

    site.write("docs/index.md", page(WRONG))
    report = site.check("snippets")
    assert report["snippets"]["failed"] == len(WRONG)
    assert as_text(report["problems"][0]).startswith("docs/index.md:5: this comment differs from what is printed")
    site.lessonkit("check", "snippets", "--update")
    assert site.files("docs")["index.md"].decode() == page(WRONG.values())
    assert site.problems("snippets") == []


def test_a_comment_that_nothing_prints_never_passes(site):
    codes = ["def f():\n    print(1)\nf()\n#> 2", "2 + 2\n#> 4", "def main():\n    print(1)\n    #> 1"]
    site.write("docs/index.md", "".join(map(block, codes)))
    report = site.check("snippets")
    assert as_text(*report["problems"]).startswith("docs/index.md:5: nothing prints what this comment shows")
    assert (report["snippets"]["passed"], report["snippets"]["skipped"]) == (0, 2)


def test_whatever_is_printed_can_be_recorded(site):
    chance = random.Random(17)
    pieces = ["a", " ", "\n", "\t", "#> ", "'", "'''", '"""', "\\", "```", '--8<-- "a"', "{1, 2}", "é", ">>> "]
    texts = ("".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(30))
    forms = ["\n#> wrong", "  #> wrong", "\n'''\nwrong\n'''"]
    site.write("docs/index.md", "".join(block(f"print({text!r}){chance.choice(forms)}") for text in texts))
    site.lessonkit("check", "snippets", "--update")
    assert "wrong" not in site.read("docs/index.md")
    assert site.check("snippets")["snippets"]["passed"] == 30
