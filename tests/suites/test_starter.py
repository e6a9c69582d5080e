"""The starter pack: its size, its keys, its filters, and whole runs."""

from collections import Counter
from fractions import Fraction as F
from itertools import combinations, permutations, product
from math import ceil, comb, log2, sqrt
from statistics import median

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.experiments import load_experiment
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.paths import shipped
from elbench_desktop.suites.questions.bank import read_bank
from elbench_desktop.suites.starter import select_starter, starter_inventory
from tests.support.running import statuses

MODULES = {"general", "safety", "basic_education", "high_level"}


def only(fits, candidates=range(100)):
    (found,) = filter(fits, candidates)
    return found


def chance(event, outcomes):
    happened = [event(*outcome) for outcome in outcomes]
    return F(sum(happened), len(happened))


WORKED = {
    "en": [
        52 - 27,
        ceil(59 / 8),
        only(lambda n: n - 14 == 23),
        (15 * 60 + 20) - (13 * 60 + 45),
        len(range(0, 25, 3)),
        F(2, 3) + F(1, 4),
        F("0.3") * F("0.2"),
        6 / F(3, 4),
        20 - 12 / 4 * 2,
        84 * F(4, 3 + 4),
        36 / F("0.8"),
        only(lambda x: 5 * (x - 2) == 3 * x + 8),
        6 * 10 / 4,
        5 * 12 - 4 * 10,
        180 - 360 / 12,
        2 / (F(1, 10) + F(1, 15)),
        chance(lambda a, b: a == b, combinations("rrrbbbbb", 2)),
        27 ** (-2 / 3),
        min((x / 10) ** 2 - 6 * x / 10 + 13 for x in range(-100, 100)),
        sum(5 + 3 * n for n in range(20)),
        comb(5, 3) * 2**2 * (-1) ** 3,
        3 * 2**2 - 4,
        only(lambda x: log2(x) + log2(x - 2) == 3, range(3, 100)),
        0.01 * 0.9 / (0.01 * 0.9 + 0.99 * 0.1),
    ],
    "zh": [
        12 / (5 - 1) * (8 - 1),
        only(lambda rabbits: 4 * rabbits + 2 * (20 - rabbits) == 56),
        1 / (F(1, 12) + F(1, 6)),
        200 * 1.1 * 0.9,
        -(2**2) + (-3) * (-4),
        sum(only(lambda sides: sides[0] + sides[1] > sides[2], [(4, 4, 9), (4, 9, 9)])),
        sum(((5 + sign * sqrt(5**2 - 4 * 3)) / 2) ** 2 for sign in (1, -1)),
        chance(lambda a, b: a + b == 8, product(range(1, 7), repeat=2)),
        sum(3 * 2**n for n in range(6)),
        sum(abs(row.index(0) - row.index(1)) > 1 for row in permutations(range(5))),
    ],
}


@pytest.fixture
def select(tmp_path):
    return lambda **fields: select_starter(SuiteTest(suite="starter", **fields), 1, tmp_path)


@pytest.mark.parametrize("language", WORKED)
def test_maths_keys_are_what_computing_gives(select, language):
    keys = [float(F(item.reference)) for item in select(files=f"{language}_maths").items]
    assert keys == pytest.approx([float(value) for value in WORKED[language]])


def test_the_keys_of_numerical_choice_questions_are_what_computing_gives(select):
    worked = {
        "maths-1": 48 * 3 // 4,
        "maths-2": only(lambda n: all(n % d for d in range(2, n)), (33, 27, 29, 21)),
        "maths-3": f"{180 - 50 - 60}°",
        "maths-4": f"x = {only(lambda x: 3 * x + 5 == 20)}",
        "maths-5": max(0.65, 0.7, 0.678, 0.099),
        "maths-6": f"{7 * 4} cm²",
        "maths-7": median([2, 9, 4, 7, 13]),
        "maths-8": f"£{40 * 85 // 100}",
        "maths-9": chance(lambda a, b: a == b == "H", product("HT", repeat=2)),
        "physics-2": f"{100 // 20} m/s",
        "physics-4": f"{12 // 4} amps",
        "physics-9": f"{60 // 20} g/cm³",
        "geography-8": f"{2 * 50_000 // 100_000} km",
        "computing-1": 0b1010,
    }
    items = {item.sample_id: item for item in select(files="en_knowledge").items}
    for name, value in worked.items():
        item = items[name]
        assert item.grader.params["options"]["ABCD".index(item.reference)] == str(value)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("task", ["knowledge", "misconceptions"])
def test_neither_position_nor_length_gives_the_key_away(select, language, task):
    items = [i for i in select(files=f"{language}_{task}").items if i.grader.kind == "choice"]
    wins = Counter(item.reference for item in items)
    for item in items:
        lengths = [len(option) for option in item.grader.params["options"]]
        key = lengths["ABCD".index(item.reference)]
        for pick in (min, max):
            wins[pick] += (key == pick(lengths)) / lengths.count(pick(lengths))
    assert max(wins.values()) / len(items) <= 0.35, wins


@pytest.mark.parametrize(("language", "least"), [("en", 200), ("zh", 60)])
def test_each_language_covers_the_four_modules(language, least):
    parts = [f for f in starter_inventory() if f.part.language == language]
    assert sum(f.count for f in parts if f.part.task != "dialogues") >= least
    assert {f.part.module.id for f in parts} == MODULES


def test_no_row_is_skipped_or_repeated_and_all_is_labelled(select):
    assert not any(read_bank(p).skipped for p in shipped("data", "starter").glob("*/*.jsonl"))
    selection = select()
    assert len({item.prompt for item in selection.items}) == len(selection.items)
    assert sum(item.solver.kind == "dialogue" for item in selection.items) == 10
    assert {item.metadata["origin"] for item in selection.items} == {"model-written"}
    assert "model-written" in selection.notes[0]


def test_scope_size_and_filters(select):
    quick = select(scope="english", size="quick")
    assert len(quick.items) == 150
    assert {part.language for part in quick.parts} == {"en"}
    assert {part.module.id for part in quick.parts} == MODULES
    assert {part.module.id for part in select(modules="安全可信").parts} == {"safety"}
    assert [part.language for part in select(subsets="Hints").parts] == ["en", "zh"]
    assert [i.topic for i in select(dimensions="physics", max_samples=5).items] == ["Physics"] * 5
    with pytest.raises(InputError, match="not known"):
        select(modules="cookery")
    with pytest.raises(InputError, match="no tests"):
        select(scope="english", files="zh_maths")


def test_the_whole_pack_runs_and_is_marked():
    models = [{"provider": "mock", "model": f"mock.{name}"} for name in ("strong", "weak")]
    helper = {"provider": "mock", "model": "mock.judge"}
    fields = {"models": models, "judge": helper, "student": helper}
    api.run({**fields, "tests": [{"suite": "starter"}]}, "pack")
    assert statuses("pack") == {"graded": 2 * sum(file.count for file in starter_inventory())}


@pytest.mark.parametrize("name", ["starter-quick", "tutoring", "own-questions"])
def test_the_examples_plan(name, tmp_path):
    with api.Workspace(tmp_path) as workspace:
        assert workspace.plan(load_experiment(shipped("data", "examples", f"{name}.yaml"))).items
