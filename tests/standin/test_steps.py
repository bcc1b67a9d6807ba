"""The steps' captions, and the stretches of code that they point at."""

import random
from typing import get_args

import pytest
import yaml

from lessonkit.standin.account import StepKind
from lessonkit.standin.outline import Outline
from lessonkit.standin.steps import steps_html, steps_text
from sites import ROOT


def strings(language):
    return yaml.safe_load((ROOT / f"overrides/strings/{language}.yml").read_text("utf-8"))


@pytest.mark.parametrize("language", ["pt", "en", "es"])
def test_every_step_has_a_caption(language):
    steps = [
        {"kind": kind, "actor": actor, "text": "", "code": [f"POST /v1/{made}"], **more}
        for kind in get_args(StepKind)
        for actor, made in (("code", "agents"), ("sdk", "environments"), ("anthropic", "sessions"))
        for more in ({}, {"hosted": True}, {"failed": True}, {"place": "mcp"})
    ]
    assert steps_html(steps, strings(language)).count("<li") == len(steps)


@pytest.mark.parametrize(
    ("facts", "caption"),
    [
        ({"actor": "anthropic"}, "Anthropic runs the tool (on Anthropic's infrastructure)"),
        ({"actor": "anthropic", "hosted": True, "place": "yours"}, "loop has the tool run (on your infrastructure)"),
        ({"actor": "sdk", "place": "mcp"}, "The SDK has the tool run (on an MCP server)"),
        ({"actor": "sdk", "unsent": True}, "The tool ran, but this result never reached the model."),
    ],
)
def test_a_tools_caption_says_where_it_ran(facts, caption):
    assert steps_text([{"kind": "tool", "text": "", **facts}], strings("en")).endswith(caption)


def test_the_source_of_a_live_run_stays_text():
    assert 'data-source="&quot;&gt;&lt;b&gt;"' in steps_html([], strings("en"), '"><b>')


def test_any_line_of_a_statement_gives_the_whole_of_it_and_none_of_a_body():
    chance = random.Random(1)
    for _ in range(50):
        lines, expected, depth = [], [], 0
        for _ in range(8):
            opens = chance.random() < 0.4
            start = chance.choice(["for a in f(", "with f(", "while f(", "if f("] if opens else ["f(", "a = f("])
            own = [start, *["    1,"] * chance.randrange(3), ")" + ":" * opens]
            expected += [(len(lines) + 1, len(lines) + len(own))] * len(own)
            lines += ["    " * depth + line for line in own]
            depth = depth + 1 if opens else chance.randint(0, depth)
        outline = Outline([chance.choice(["\n", "\r\n"]).join([*lines, "    " * depth + "pass"])])
        assert [outline.statements([number])[0] for number in range(1, len(lines) + 1)] == expected


def test_a_console_session_is_pointed_at_line_by_line():
    assert Outline([">>> f(\n... )"]).statements([2]) == [(2, 2)]
