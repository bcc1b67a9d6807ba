"""What is stored, and how it travels between browsers. The practice page's tests press the buttons."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from reading import LESSON, PREFIXES, answer, counts, storage, violations
from sites import ROOT, wait_until

FORMATS = ROOT / "tests/formats"
VERSION_1 = (FORMATS / "v1/progress.json").read_text("utf-8")
VERSION_2 = (FORMATS / "progress-v2/progress.json").read_text("utf-8")
QUESTION = {"id": "q", "key": "100", "options": ["yes", "no", "never"]}
NOON = datetime(2026, 5, 5, 12, tzinfo=UTC)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)

CALL = """async ([module, name, values]) => {
  const { root } = JSON.parse(document.getElementById("lessonkit").textContent);
  return (await import(new URL(`${root}assets/${module}.js`, location.href)))[name](...values);
}"""


class Device:
    def __init__(self, page):
        self.page = page
        self.call("page", "loadStrings")

    def call(self, module, name, *values):
        return self.page.evaluate(CALL, [module, name, list(values)])

    def at(self, time):
        self.page.clock.set_fixed_time(time)
        return self

    def pick(self, option):
        return self.call("quiz/progress", "record", QUESTION, [option])

    def attempts(self, question=QUESTION):
        return self.call("quiz/progress", "attemptsOf", question)

    def picks(self):
        return [each["picked"][0] for each in self.attempts()]

    def export(self):
        return self.call("quiz/transfer", "exportText")

    def take(self, text):
        return self.call("quiz/transfer", "importText", text)


@pytest.fixture
def device(visit, home):
    return lambda path="en/": Device(visit(home + path))


def test_the_frozen_version_2_opens_as_a_file_and_as_storage(device):
    imported, stored = device(), device()
    assert imported.take("\ufeff" + VERSION_2) == "Added: 5 answers, 1 solved exercise, and 1 draft."
    entries = json.loads((FORMATS / "progress-v2/storage.json").read_text("utf-8"))
    stored.page.evaluate(
        "all => all.forEach(([name, value]) => localStorage.setItem(name, JSON.stringify(value)))", [*entries.items()]
    )
    for each in (imported, stored):
        assert each.attempts() == [
            {"at": 1700000000000, "right": False, "picked": []},
            {"at": 1750000000000, "right": False, "picked": ["never"]},
            {"at": 1770000000000, "right": True, "picked": ["yes"]},
        ]
        assert json.loads(each.export()) | {"exported": 0} == json.loads(VERSION_2) | {"exported": 0}


@pytest.mark.parametrize(
    ("language", "how", "right", "wrong"),
    [
        ("en", "stored", "You got this right on November 14, 2023.", "You missed this on November 14, 2023."),
        ("pt", "file", "Você acertou esta em 14 de novembro de 2023.", "Você errou esta em 14 de novembro de 2023."),
    ],
)
def test_version_1_keeps_every_verdict_and_date_and_ticks_nothing(visit, home, language, how, right, wrong):
    page = visit(home + PREFIXES[language] + LESSON, timezone_id="UTC")
    if how == "file":
        Device(page).take(VERSION_1)
    else:
        for name, entry in json.loads(VERSION_1)["answers"].items():
            item = [f"lessonkit:progress:1:/a/sub-path/:{name}", json.dumps(entry)]
            page.evaluate("([name, value]) => localStorage.setItem(name, value)", item)
        page.reload()
    expect(page.locator("#q-runner-replaces").get_by_role("status")).to_have_text(right)
    expect(page.locator("#q-silent-limit").get_by_role("status")).to_have_text(wrong)
    expect(page.locator(".question :checked, .question .why:visible")).to_have_count(0)
    page.locator("#lesson-score").scroll_into_view_if_needed()
    assert counts(page.locator(".score").first) == (1, 1, 11)
    assert violations(page, "#q-silent-limit") == []
    answer(page, "silent-limit")
    reader = Device(page)
    reader.take(VERSION_1)
    old, new = json.loads(reader.export())["answers"]["silent-limit"]
    assert (old["at"], old["picked"], new["picked"]) == (1700000000000, "1000", new["key"])


@pytest.mark.parametrize(
    ("path", "first", "again"),
    [
        (
            "en/",
            "Added: 3 answers and 1 draft. Skipped, already here: 1 answer and 1 solved exercise. "
            "Skipped, damaged: 1 answer. Questions in which the answer already here still counts: 1.",
            "Nothing was added. Skipped, already here: 4 answers, 1 solved exercise, and 1 draft.",
        ),
        (
            "",
            "Adicionado: 3 respostas e 1 rascunho. Ignorado, pois já estava aqui: 1 resposta e 1 exercício resolvido. "
            "Ignorado, pois está danificado: 1 resposta. "
            "Questões em que continua valendo a resposta que já estava aqui: 1.",
            "Nada foi adicionado. Ignorado, pois já estava aqui: 4 respostas, 1 exercício resolvido e 1 rascunho.",
        ),
    ],
)
def test_an_import_says_what_it_added_and_what_it_skipped(device, path, first, again):
    reader, file = device(path), json.loads(VERSION_2)
    reader.take(json.dumps(file | {"answers": {"q": file["answers"]["q"][:1]}, "drafts": []}))
    reader.pick("no")
    file["answers"]["q"][1]["picked"] = 7
    assert reader.take(json.dumps(file)) == first
    before = storage(reader.page)
    assert reader.take(json.dumps(file)).startswith(again)
    assert storage(reader.page) == before


@pytest.mark.parametrize("lead", [30 * MINUTE, 3 * HOUR, 400 * DAY])
def test_a_clock_that_is_ahead_never_outranks_a_later_answer(device, lead):
    fast, here = device(), device()
    fast.at(NOON + lead).pick("no")
    file = fast.at(NOON + lead + MINUTE).export()
    here.at(NOON + 10 * MINUTE).pick("yes")
    assert "still counts: 1. The file comes from a clock that is ahead" in here.at(NOON + 20 * MINUTE).take(file)
    assert here.picks() == ["no", "yes"]
    here.at(NOON + 21 * MINUTE).pick("never")
    assert here.at(NOON + 2 * lead).take(file).startswith("Nothing was added")
    assert here.picks() == ["no", "yes", "never"]
    assert fast.take(here.export()).startswith("Added: 2 answers. Skipped, already here: 1 answer.")
    assert fast.picks() == ["no", "yes", "never"]


def test_one_future_date_gives_away_the_clock_of_a_version_1_file(device):
    here = device()
    here.at(NOON).pick("yes")
    dates = {"q": NOON + 10 * MINUTE, "other": NOON + HOUR}
    answers = {name: {"key": "100", "picked": "010", "at": at.timestamp() * 1000} for name, at in dates.items()}
    here.at(NOON + 20 * MINUTE).take(json.dumps(json.loads(VERSION_1) | {"answers": answers}))
    assert [each["right"] for each in here.attempts()] == [False, True]


def test_an_exams_answer_outranks_a_date_in_the_future(device):
    here = device()
    here.at(NOON + DAY).pick("no")
    here.at(NOON).call("quiz/progress", "record", QUESTION, ["yes"], NOON.timestamp() * 1000 - 5)
    assert here.picks() == ["no", "yes"]


def test_a_clock_a_little_ahead_still_brings_what_is_clearly_newer(device):
    fast, here = device(), device()
    here.at(NOON - 7 * DAY).pick("no")
    fast.at(NOON + 3 * MINUTE).pick("yes")
    here.at(NOON).take(fast.export())
    assert here.picks() == ["no", "yes"]


def test_a_date_in_the_future_never_outranks(device):
    here = device()
    here.at(NOON + 900 * DAY).pick("no")
    here.at(NOON).pick("yes")
    future = {"q": {"key": "100", "picked": "010", "at": 9e15}}
    here.at(NOON + HOUR).take(json.dumps(json.loads(VERSION_1) | {"answers": future}))
    attempts = here.at(NOON + 999 * DAY).attempts()
    assert [each["right"] for each in attempts] == [False, False, True]
    assert {each["at"] for each in attempts} == {NOON.timestamp() * 1000}


def test_merging_in_any_order_loses_and_repeats_nothing(device):
    pick, devices, made = random.Random(15), [device() for _ in range(3)], []
    for step in range(30):
        one, other = (each.at(NOON + step * HOUR) for each in pick.sample(devices, 2))
        if pick.random() < 0.6:
            made.append(pick.choice(QUESTION["options"]))
            one.pick(made[-1])
        else:
            one.take(other.export())
    files = [each.at(NOON + 2 * DAY).export() for each in devices]
    for each in devices:
        for file in pick.sample(files, 3):
            each.take(file)
        assert each.picks() == made


def test_two_tabs_keep_each_others_attempts_and_count_a_dated_one_once(device, home):
    one = device()
    page = one.page.context.new_page()
    page.goto(home)
    other = Device(page)
    for count, (tab, option) in enumerate([(one, "no"), (other, "yes"), (one, "never")], 1):
        tab.pick(option)
        wait_until(lambda count=count: len(one.picks()) == len(other.picks()) == count)
    for _ in range(2):
        other.call("quiz/progress", "record", QUESTION, ["yes"], 5)
    assert other.picks() == ["yes", "no", "yes", "never"]


def test_an_attempt_under_another_key_stays_in_the_history(device):
    reader, rekeyed = device(), QUESTION | {"key": "010"}
    reader.pick("yes")
    assert reader.attempts(rekeyed) == []
    reader.call("quiz/progress", "record", rekeyed, ["no"])
    assert (reader.picks(), len(json.loads(reader.export())["answers"]["q"])) == (["yes"], 2)


def test_a_wrong_file_changes_nothing(device):
    reader = device()
    reader.pick("no")
    before = storage(reader.page)
    newer = VERSION_2.replace('"version": 2', '"version": 3')
    for text in ("", "null", "[]", '{"answers": {}}', newer, json.dumps(json.loads(VERSION_2) | {"drafts": 1})):
        assert "Nothing was changed" in reader.take(text)
    assert "over 20 MB" in reader.call("quiz/transfer", "importFile", {"size": 20_000_001})
    assert storage(reader.page) == before


def test_full_storage_is_not_called_an_import(device):
    reader = device()
    reader.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    assert reader.take(VERSION_2) == (
        "Nothing was added. Skipped, as this browser could not save it: 5 answers, 1 solved exercise, and 1 draft."
    )
    assert reader.pick("yes") is False
    assert list(json.loads(reader.export())["answers"]) == ["q"]


def test_a_reset_shows_at_once_in_every_tab(device):
    reader = device(LESSON)
    other = reader.page.context.new_page()
    other.goto(reader.page.url)
    answer(other, "silent-limit")
    expect(reader.page.locator(".answered")).to_have_count(1)
    reader.call("quiz/transfer", "reset")
    for page in (reader.page, other):
        expect(page.locator(".answered")).to_have_count(0)


def test_reset_keeps_drafts_and_other_sites(device):
    reader = device()
    reader.take(VERSION_2)
    others, old = "lessonkit:progress:2:/another/:q", "lessonkit:progress:1:/a/sub-path/:q"
    reader.page.evaluate("names => names.forEach(name => localStorage.setItem(name, '[]'))", [others, old])
    reader.call("quiz/transfer", "reset")
    left = sorted(name for name in storage(reader.page) if name.startswith("lessonkit:"))
    assert (left[0].split(":")[1], left[1:]) == ("draft", [others])
