import dataclasses
from collections import Counter
from statistics import fmean

import pytest

from elbench_desktop.app.course import until_clear
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from elbench_desktop.stats.stopping import allowance, stages
from elbench_desktop.stats.summary import summarise
from tests.support.results import haystack_items, make_items, make_part, make_results
from tests.support.stopping import covered, simulate

FIRST = 155  # questions before the first look, in a single bank


def stopping(marks, count=1000, state=RunState.RUNNING, **settings):
    results = make_results(marks, state=state, **{"items": make_items(count)} | settings)
    experiment = results.plan.experiment.model_copy(update={"stop_when_clear": True})
    plan = dataclasses.replace(results.plan, experiment=experiment)
    return dataclasses.replace(results, plan=plan)


def test_scenarios_long_texts_and_a_safety_sample_come_before_the_first_look():
    parts = [
        make_part("quiz"),
        make_part("refuse", "safety"),
        make_part("tutor", "tutor", suite="scenario"),
        make_part("haystack", "haystack", suite="haystack"),
    ]
    items = make_items(900) + make_items(99, "refuse") + make_items(12, "tutor") + haystack_items()
    cut = stages(stopping({"a": [], "b": []}, items=items, parts=parts).plan)
    opening = Counter(items[position].part for position in cut[0][:-150])
    assert opening == {"quiz": 5, "refuse": 30, "tutor": 12, "haystack": 9}
    assert sorted(position for stage in cut for position in stage) == list(range(len(items)))


@pytest.mark.parametrize(("count", "left"), [(40, 0.05), (180, 0.05), (250, 0.04), (3000, 0.01)])
def test_the_last_verdict_has_what_the_looks_left(count, left):
    assert allowance(stopping({"a": [], "b": []}, count).plan, False) == pytest.approx(left)


def test_one_model_or_a_long_text_test_never_looks():
    assert len(stages(stopping({"a": []}).plan)) == 1
    cells = haystack_items(lengths=range(1000, 201_000, 1000))
    assert len(stages(stopping({"a": [], "b": []}, items=cells).plan)) == 1


def test_a_look_waits_for_the_slowest_answer_of_its_stage():
    assert until_clear(stopping({"a": [1] * FIRST, "b": [0] * FIRST})) == []
    slow = stopping({"a": [None] + [1] * (FIRST - 1), "b": [0] * FIRST})
    assert until_clear(slow) == [(0, "a", 1)]


def test_a_run_that_resumes_between_looks_completes_its_stage():
    due = until_clear(stopping({"a": [1] * 200, "b": [0] * 200}))
    assert {attempt.position for attempt in due} == set(range(200, FIRST + 150))


def test_unmarked_answers_that_could_explain_the_lead_keep_it_going():
    def going_on(hardest):
        ours = [1] * 16 + [0] * 2 + [hardest] * 7 + [1] * (FIRST - 25)
        return until_clear(stopping({"a": ours, "b": [0] * 16 + [1] * (FIRST - 16)}))

    assert not going_on(1)
    assert going_on(Status.CUT_OFF)


def test_a_lead_that_only_cut_off_answers_make_clear_names_no_winner():
    ours = [1] * 14 + [0] * 2 + [Status.CUT_OFF] * 9 + [1] * 175
    verdict = summarise(make_results({"a": ours, "b": [0] * 14 + [1] * 186})).verdict
    assert (verdict.kind, verdict.winner) == ("incomplete", None)


def test_the_last_verdict_is_stricter_after_looks():
    marks = {"a": [1] * 60 + [0] * 38 + [1] * 2902, "b": [0] * 60 + [1] * 2940}
    assert summarise(make_results(marks)).verdict.winner == "a"
    assert summarise(stopping(marks, 3000, RunState.FINISHED)).verdict.kind == "too_close"


@pytest.mark.parametrize(("gap", "most"), [(10, 0.25), (5, 0.4)])
def test_a_clear_gap_on_elbench_saves_calls_and_the_intervals_hold(gap, most):
    runs = [simulate((0, gap), seed) for seed in range(25)]
    assert fmean(run.share_of_calls for run in runs) <= most
    assert {run.summary.verdict.winner for run in runs} <= {"m0", None}
    found = [covered(run, (0, gap)) for run in runs]
    for kind in found[0]:
        assert fmean(held for each in found for held in each[kind]) >= 0.93, kind


@pytest.mark.parametrize(("models", "count"), [(2, 20), (9, 3)])
def test_equal_models_seldom_get_a_winner(models, count):
    winners = [simulate((0,) * models, seed).summary.verdict.winner for seed in range(count)]
    assert fmean(winner is not None for winner in winners) <= 0.05


def test_a_model_cut_off_on_its_hardest_questions_does_not_win():
    assert all(simulate((0, 0), seed, 0.04).summary.verdict.winner != "m0" for seed in range(6))
