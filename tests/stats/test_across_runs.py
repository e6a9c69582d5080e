import dataclasses
import random

import pytest
from msgspec.structs import replace

from elbench_desktop.app.comparing import compare_runs
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.items import Role, Step
from elbench_desktop.core.marks import Status
from elbench_desktop.core.rubrics import Rubric
from tests.support.results import make_items, make_part, make_results


def compared(before, after, models=None):
    later = dataclasses.replace(after, info=replace(after.info, id="run-2"))
    return compare_runs(before, later, models)


def with_usage(results, **fields):
    outcomes = {
        a: replace(o, usage=replace(o.usage, **fields)) for a, o in results.outcomes.items()
    }
    return dataclasses.replace(results, outcomes=outcomes)


def with_plan(results, **fields):
    return dataclasses.replace(results, plan=dataclasses.replace(results.plan, **fields))


def test_questions_pair_by_content_whatever_their_ids_order_and_file():
    items = make_items(40)
    moved = [replace(item, sample_id=f"n{n}", part="new") for n, item in enumerate(items[::-1])]
    before = make_results({"a": [1] * 30 + [0] * 10}, items=items)
    after = make_results({"a": ([0] * 20 + [1] * 11 + [0] * 9)[::-1]}, items=moved)
    found = compared(before, after)
    (model,) = found.models
    change = model.overall
    assert (change.kind, change.points, found.cautions) == ("lower", pytest.approx(-47.5), ())
    assert change.interval[0] < -47.5 < change.interval[1] < 0
    assert change.sentence.startswith("Down 47.5 points: from 75.0 to 27.5 on 40 questions.")
    assert len(model.now_wrong) == 20
    assert [(f.before.position, f.after.position) for f in model.now_right] == [(30, 9)]


def test_modules_weigh_equally_and_each_has_its_change():
    items = make_items(90)
    items[60:] = [replace(item, part="safe") for item in items[60:]]
    shape = {"items": items, "parts": [make_part(), make_part("safe", "safety")]}
    before, after = ({"a": [1] * 60 + [mark] * 30} for mark in (0, 1))
    (model,) = compared(make_results(before, **shape), make_results(after, **shape)).models
    assert model.overall.points == 50
    assert [(m.title, m.kind) for m in model.modules] == [
        ("General", "unclear"),
        ("Safety", "higher"),
    ]


def test_being_cut_off_on_hard_questions_is_no_improvement():
    before = make_results({"a": [0] * 40 + [1] * 10})
    after = make_results({"a": [1] * 40 + [Status.CUT_OFF] * 10})
    change = compared(before, after).models[0].overall
    assert (change.kind, change.points) == ("incomplete", None)


def test_a_few_cut_off_answers_cannot_make_a_change_clear():
    before = make_results({"a": [0] * 12 + [1] * 388})
    after = make_results({"a": [1] * 384 + [Status.CUT_OFF] * 16})
    change = compared(before, after).models[0].overall
    assert (change.kind, change.questions) == ("unclear", 384)
    assert change.sentence.startswith("A possible change")


def test_most_tries_decide_whether_a_question_flipped():
    before = make_results({"a": [1, 1, 0, 1, 1, 1]}, trials=3)
    after = make_results({"a": [1, 0, 0, 1, 1, 0]}, trials=3)
    (flip,) = compared(before, after).models[0].now_wrong
    assert (flip.after.position, flip.after.trial) == (0, 2)


def test_it_names_what_else_differs():
    def run(judge, brief, scope, key):
        items = make_items(10, grader=Step("rubric", {"rubric": "r"}, Role.JUDGE))
        items[0] = replace(items[0], reference=key)
        results = make_results({"a": [1] * 10}, items=items, judge=[judge])
        tests = (SuiteTest(suite="elbench", scope=scope),)
        results = with_plan(
            results,
            rubrics={"r": Rubric(title="R", brief=brief, criteria=())},
            experiment=results.plan.experiment.model_copy(update={"tests": tests}),
        )
        return with_usage(results, served_by=f"a-{key}")

    before = run("j1", "Be kind", "full", "1")
    found = compared(before, run("j2", "Be brief", "english", "2"))
    said = " ".join((*found.cautions, *found.models[0].cautions))
    assert "judges differ (j1, then j2)" in said
    assert "rubric or marking rule differs for 9" in said
    assert "scopes differ (full, then english)" in said
    assert "data differ: 1 question" in said
    assert "versions: a-1, then a-2" in said
    same = compared(before, before)
    assert same.cautions == same.models[0].cautions == ()


def test_answers_reused_from_a_third_run_still_count():
    after = with_usage(make_results({"a": [1] * 20}), reused=True, replied_at=5)
    (model,) = compared(make_results({"a": [0] * 20}), after).models
    assert (model.reused, model.overall.kind) == (0, "higher")
    assert "reused from earlier runs" in model.cautions[0]


def test_models_match_by_name_or_as_told():
    before, after = make_results({"a": [1], "b": [1]}), make_results({"c": [1], "b": [1]})
    assert [m.title for m in compared(before, after).models] == ["b"]
    assert [m.title for m in compared(before, after, {"a": "c"}).models] == ["a → c"]
    with pytest.raises(InputError, match="no model called “z”"):
        compared(before, after, {"a": "z"})
    with pytest.raises(InputError, match="No model has the same name"):
        compared(before, make_results({"x": [1]}))
    with pytest.raises(InputError, match="two different runs"):
        compare_runs(before, before)


def test_runs_with_no_question_in_common_give_no_figure():
    other = make_results({"a": [1, 1]}, items=make_items(2, prompt="Why?"))
    change = compared(make_results({"a": [1, 1]}), other).models[0].overall
    assert change.sentence.startswith("Nothing to compare")


def test_unchanged_models_are_seldom_said_to_have_changed():
    draw, rounds = random.Random(7).random, 200
    alarms = covered = 0
    for _ in range(rounds):
        ease = [draw() for _ in range(60)]
        runs = [
            make_results({name: [int(draw() < p) for p in ease] for name in "abc"}) for _ in "12"
        ]
        found = [model.overall for model in compared(*runs).models]
        alarms += any(change.kind != "unclear" for change in found)
        covered += sum(change.interval[0] <= 0 <= change.interval[1] for change in found)
    assert alarms / rounds <= 0.05 + 2 * (0.05 * 0.95 / rounds) ** 0.5  # allows for so few rounds
    assert covered / (3 * rounds) >= 0.93
