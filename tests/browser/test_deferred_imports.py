"""The page loads much of the SDK on first use. A program finds it as it is in a process."""

import subprocess
import sys

import pytest

from reading import LESSON
from running import START

# `import anthropic` loads all but a few of its types. In the page those few are within reach too.
IMPORT_THE_REST = """\
import anthropic, pkgutil
for each in pkgutil.walk_packages(anthropic.types.__path__, "anthropic.types."):
    __import__(each.name)
"""
TOUR = """\
import anthropic, types, typing_extensions, zlib

print(anthropic.types.beta.sessions.event_send_params.EventSendParams.__name__)
from anthropic.types.messages import *
print(MessageBatch.__module__)
try:
    anthropic.types.Mesage
except AttributeError as error:
    print(error)
beta = anthropic.Anthropic(api_key="a").beta
print(type(beta.vaults.credentials), type(beta.with_raw_response.sessions))

def describe(value):
    if typing_extensions.is_typeddict(value) and value.__module__.startswith("anthropic"):
        return list(typing_extensions.get_type_hints(value))
    if isinstance(value, type) and issubclass(value, anthropic.BaseModel):
        return value.__module__, value.__pydantic_fields_complete__, list(value.model_fields)

def visit(module):
    for name in dir(module):
        value = getattr(module, name)
        if isinstance(value, types.ModuleType) and value.__name__ == f"{module.__name__}.{name}":
            yield from visit(value)
        elif not name.startswith("_"):
            yield module.__name__, name, describe(value)

import anthropic.resources
for package in (anthropic.types, anthropic.resources):
    found = list(visit(package))
    print(len(found), zlib.crc32(repr(found).encode()))
"""


@pytest.fixture
def page(visit, home):
    return visit(f"{home}en/{LESSON}")


def output_of(page, code, *answers):
    page.evaluate(START, {"code": code})
    results = page.locator(".snippet .results").first
    for answer in answers:
        results.get_by_role("textbox").fill(answer)
        page.keyboard.press("Enter")
    assert page.wait_for_function("window.outcome", timeout=90_000).json_value()["ended"] == "finished"
    return results.locator(".output samp").text_content()


def test_the_sdk_has_the_same_names_and_fields_as_in_a_process(page):
    command = [sys.executable, "-c", IMPORT_THE_REST + TOUR]
    assert output_of(page, TOUR) == subprocess.check_output(command, env={}, text=True)


def test_what_a_run_loaded_is_kept_for_the_next_but_not_what_it_changed(page):
    code = """\
import anthropic, sys
was_loaded = "anthropic.types.beta.beta_model_info" in sys.modules
info = anthropic.types.beta.BetaModelInfo
was_marked, info.mark = hasattr(info, "mark"), 1
input()
print(was_loaded, was_marked)
"""
    # The answer has the program replayed, which must start as its first part did.
    assert output_of(page, code, "a").split()[-2:] == ["False", "False"]
    assert output_of(page, code, "a").split()[-2:] == ["True", "False"]
