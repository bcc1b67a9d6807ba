import random
from copy import deepcopy

from lessonkit.runtimes.browser.departures import abridged, first_difference, line_of
from lessonkit.standin.faults import Departure


def test_any_one_changed_text_is_found_and_shown_however_long():
    chance = random.Random(1)
    for _ in range(200):
        texts = ["".join(chance.choices("ab \n", k=chance.randrange(1, 2000))) for _ in range(chance.randrange(1, 5))]
        example = {"2/1": {"messages": [{"role": "user", "content": [{"type": "text", "text": t}]} for t in texts]}}
        reader, index = deepcopy(example), chance.randrange(len(texts))
        assert first_difference(example, reader) is None
        at = chance.randrange(len(texts[index]))
        reader["2/1"]["messages"][index]["content"][0]["text"] = f"{texts[index][:at]}X{texts[index][at:]}"
        found = abridged(first_difference(example, reader)[1])
        assert (found.reply, found.name) == (2, f"messages[{index}].content")
        assert "X" in found.got
        assert max(len(found.got), len(found.expected)) <= 302


def test_what_only_one_request_has_is_compared_with_nothing():
    with_system, without = {"1/1": {"system": [{"type": "text", "text": "Be brief."}]}}, {"1/1": {}}
    assert first_difference(without, with_system) == (0, Departure("request", 1, "system", "", "Be brief."))
    assert first_difference(with_system, without) == (0, Departure("request", 1, "system", "Be brief.", ""))


def test_a_line_is_given_only_if_it_is_the_only_one_that_fits():
    departure = Departure("request", 1, "max_tokens", "1", "2")
    assert line_of(departure, "a = 2\nf(max_tokens=a)") == 2
    assert line_of(departure, "f(max_tokens=1)\nf(max_tokens=2)") is None
