"""Sharing work between processes. Each case runs in a new interpreter, since one with threads shares none."""

import subprocess
import sys

import pytest

from sites import ENVIRONMENT

START = """
import os, time
from lessonkit.core.parallel import map_in_order
parent = os.getpid()
def slowly(item):
    time.sleep(0.002)
    return item
"""


def printed(code):
    command, environment = [sys.executable, "-c", START + code], ENVIRONMENT | {"LESSONKIT_JOBS": "3"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    return (done.stdout + done.stderr).splitlines()[-1]


@pytest.mark.parametrize("count", [16, 257, 600])
def test_results_come_in_order(count):
    code = f"print(map_in_order(slowly, range({count})) == [*range({count})])"
    assert printed(code) == "True"


def test_the_work_is_shared():
    assert printed("print(len(set(map_in_order(lambda item: slowly(os.getpid()), range(600)))) > 1)") == "True"


def test_the_work_of_a_process_that_dies_is_done_again():
    code = "print(map_in_order(lambda n: slowly(n) if os.getpid() == parent else os._exit(9), range(99))[1:])"
    assert printed(code) == str([*range(1, 99)])


def test_an_error_is_raised_here_and_no_process_is_left():
    code = """
try:
    map_in_order(lambda item: 1 / (slowly(item) - 50), range(99))
except ZeroDivisionError:
    os.wait()
"""
    assert printed(code).startswith("ChildProcessError")
