import random
from concurrent.futures import ThreadPoolExecutor

from lessonkit.core.problem import Place
from lessonkit.features.snippets.backlog import Backlog
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.options import Options
from lessonkit.page.syntax import Kind

AT = Place("page.md")
MODULES = ("os", "anthropic", "claude_agent_sdk")


def passes(*modules):
    return [
        [Snippet(AT.path, "", str(number), Kind.PROGRAM, f"import {module}\n", [AT], Options(), AT)]
        for number, module in enumerate(modules)
    ]


def module_of(blocks):
    return blocks[0].code.split()[1]


def test_each_runner_starts_with_an_sdk_of_its_own_and_keeps_to_it():
    backlog = Backlog(passes(*MODULES * 2))
    first, second = backlog.share(), backlog.share()
    taken = [module_of(next(each)) for each in (first, second) * 3]
    assert taken == [*MODULES[1:] * 2, "os", "os"]


def test_a_runner_loads_anthropic_only_for_many_passes_or_slow_ones():
    for count, patience in ((30, 3600), (2, 0)):
        backlog = Backlog(passes(*["anthropic"] * count), patience)
        assert [next(backlog.share())[0].label for _ in range(2)] == ["0", "1"]

    backlog = Backlog(passes(*["anthropic"] * 5), 3600)
    next(first := backlog.share())
    with ThreadPoolExecutor() as pool:
        second = pool.submit(list, backlog.share())
        assert (len(list(first)), second.result()) == (4, [])


def test_every_pass_is_taken_once():
    pick = random.Random(18)
    for count in (0, 1, 7, 300):
        backlog = Backlog(passes(*pick.choices(MODULES, k=count)))
        with ThreadPoolExecutor() as pool:
            shares = list(pool.map(list, [backlog.share() for _ in range(4)]))
        assert sorted(int(blocks[0].label) for share in shares for blocks in share) == list(range(count))


def test_a_runner_that_has_loaded_an_sdk_gets_its_passes():
    backlog = Backlog(passes(*MODULES))
    fresh, loaded = backlog.share(), backlog.share([("anthropic",)])
    assert [module_of(next(each)) for each in (fresh, loaded)] == ["claude_agent_sdk", "anthropic"]
