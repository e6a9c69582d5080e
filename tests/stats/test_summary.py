import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.runs import RunState
from elbench_desktop.stats.summary import summarise
from tests.support.results import (
    haystack_items,
    make_items,
    make_part,
    make_results,
    random_results,
)

CUT = Status.CUT_OFF


def overall(marks, **settings):
    return summarise(make_results({"a": marks}, **settings)).models[0].overall


def verdict(marks, **settings):
    return summarise(make_results(marks, **settings)).verdict


def judged(score, judge):
    return Grade(status=Status.GRADED, score=score, judges=(judge,))


def test_modules_weigh_equally_parts_by_weight_and_extras_not_at_all():
    parts = [
        make_part("big", weight=3),
        make_part("small"),
        make_part("extra", weight=0),
        make_part("lesson", "teaching"),
    ]
    items = [item for part in parts for item in make_items(4, part.id)]
    marks = [1] * 4 + [0] * 4 + [CUT] * 4 + [0.25] * 4
    model = summarise(make_results({"a": marks}, items=items, parts=parts)).models[0]
    assert model.modules["general"].value == pytest.approx(75)
    assert model.overall.value == pytest.approx(50)
    assert model.overall.counts == {Status.GRADED: 12, CUT: 4}
    assert model.parts["extra"].value is None


def test_a_part_can_count_passes():
    assert overall([0.7, 0.5], parts=[make_part(measure="pass")]).value == 50


def test_five_percent_unmarked_is_left_out_and_more_withholds():
    score = overall([1] * 19 + [CUT])
    assert (score.value, score.range) == (100, pytest.approx((95, 100)))
    score = overall([1] * 18 + [CUT])
    assert (score.value, score.interval, score.marked_mean) == (None, None, 100)
    assert "1 cut off" in score.withheld


def test_a_few_unmarked_answers_that_carry_much_weight_withhold():
    parts = [make_part(), make_part("lesson", "teaching")]
    items = make_items(200) + make_items(4, "lesson")
    assert overall([1] * 202 + [CUT] * 2, items=items, parts=parts).value is None


@pytest.mark.parametrize("state", RunState)
def test_a_missing_part_withholds_and_leaves_no_winner(state):
    parts = [make_part(), make_part("safety", "safety", missing=True)]
    summary = summarise(make_results({"a": [1] * 40, "b": [0] * 40}, parts=parts, state=state))
    best = summary.models[0]
    assert (best.overall.value, best.overall.range) == (None, (50, 100))
    assert "Safety" in best.overall.withheld
    assert best.modules["general"].value == 100
    assert summary.verdict.kind == "incomplete"


def test_a_running_score_is_provisional_and_a_paused_one_is_withheld():
    marks = {"a": [1] * 40 + [None] * 40, "b": [0] * 40 + [None] * 40}
    running = summarise(make_results(marks, state=RunState.RUNNING))
    assert (running.models[0].overall.value, running.models[0].overall.waiting) == (100, 40)
    paused = summarise(make_results(marks, state=RunState.PAUSED))
    assert (paused.models[0].overall.value, paused.models[0].overall.range) == (None, (50, 100))
    assert running.verdict.winner is paused.verdict.winner is None


def test_identical_trials_add_no_certainty():
    marks = [1] * 14 + [0] * 6
    repeated = overall([mark for mark in marks for _ in range(5)], trials=5)
    assert repeated.interval == pytest.approx(overall(marks).interval)


def test_items_of_one_cluster_count_once():
    items = [item for name in "abcd" for item in make_items(10, cluster=name)]
    clustered = overall([1] * 30 + [0] * 10, items=items)
    assert clustered.interval == pytest.approx(overall([1, 1, 1, 0]).interval)


def test_one_hidden_fact_decides_only_by_a_huge_gap_and_never_drowns_out_the_questions():
    haystack = haystack_items(lengths=range(1, 11))
    assert verdict({"a": [1] * 30, "b": [0] * 30}, items=haystack).winner == "a"
    assert verdict({"a": [1] * 30, "b": [0, 1] * 15}, items=haystack).kind == "too_close"
    items = make_items(40) + haystack
    level = verdict({"a": [1] * 70, "b": [1] * 55 + [0] * 15}, items=items)
    assert level.winner is None
    assert "single hidden fact" in level.text
    assert verdict({"a": [1] * 70, "b": [1] * 40 + [0] * 30}, items=items).winner == "a"
    assert verdict({"a": [1] * 70, "b": [0, 1] * 35}, items=items).winner == "a"


def test_a_clear_lead_wins_and_a_narrow_one_says_what_would_tell():
    clear = verdict({"b": [1, 0] * 30, "a": [1] * 60})
    assert (clear.winner, clear.headline) == ("a", "a is better than b")
    assert "50.0 points" in clear.text
    narrow = verdict({"a": [1] * 30, "b": [1] * 28 + [0] * 2})
    assert narrow.kind == "too_close"
    assert "more questions" in narrow.text


def test_no_winner_while_unmarked_answers_could_overturn_the_lead():
    marks = {"a": [1] * 960 + [CUT] * 40, "b": [0] * 30 + [1] * 970}
    assert verdict(marks).kind == "incomplete"


def test_being_cut_off_on_hard_questions_gains_nothing():
    assert verdict({"a": [1] * 60 + [CUT] * 40, "b": [1] * 60 + [0] * 40}).winner is None


def test_a_rival_with_no_score_is_beaten_only_if_its_best_case_loses():
    assert verdict({"a": [1] * 50, "b": [0] * 40 + [CUT] * 10}).winner == "a"
    assert verdict({"a": [1] * 50, "b": [Status.FAILED] * 50}).kind == "incomplete"


def test_simulated_models_are_ranked_only_among_themselves():
    mixed = summarise(make_results({"mock.strong": [1] * 40, "real": [0] * 40}))
    assert [model.id for model in mixed.models] == ["real", "mock.strong"]
    assert (mixed.verdict.kind, mixed.comparisons) == ("single", ())
    alone = verdict({"mock.strong": [1] * 40, "mock.weak": [0] * 40})
    assert alone.winner == "mock.strong"
    assert "(simulated)" in alone.headline


def test_a_simulated_judge_labels_the_models_it_marked():
    marks = {"real": [judged(0, "mock.judge")] * 40, "mock.strong": [judged(1, "mock.judge")] * 40}
    summary = summarise(make_results(marks, judge=["mock.judge"]))
    assert all(model.simulated for model in summary.models)
    assert summary.verdict.winner is None
    assert any("simulated judge" in caution for caution in summary.verdict.cautions)


@pytest.mark.parametrize(("judge", "cautioned"), [("maker/a", True), ("b", False)])
def test_a_judge_that_marks_itself_is_named(judge, cautioned):
    cautions = verdict({"a": [judged(1, judge)]}, judge=[judge]).cautions
    assert any("its own answers" in caution for caution in cautions) is cautioned


MARKS = st.lists(st.sampled_from([0, 1, 0.4, CUT, None]), min_size=8, max_size=8)


@given(MARKS, MARKS, st.sampled_from(RunState), st.sampled_from([1, 2]))
def test_any_score_lies_within_its_interval_and_its_range(first, second, state, trials):
    items = make_items(4 // trials) + make_items(4 // trials, "other", cluster="one")
    results = make_results({"a": first, "b": second}, items=items, state=state, trials=trials)
    for model in summarise(results).models:
        for score in (model.overall, *model.parts.values()):
            assert (score.value is None) == bool(score.withheld)
            if score.value is not None:
                for low, high in (score.interval, score.range):
                    assert -1e-9 <= low - 1e-9 <= score.value <= high + 1e-9 <= 100.001


@pytest.mark.parametrize("rates", [(0.95, 0.95), (0.9, 0.5), (0.99, 0.8)])
def test_the_overall_interval_covers_the_truth(rates):
    draw = random.Random(1).random
    items = make_items(30) + make_items(10, "other")
    covered = 0
    for _ in range(400):
        marks = [float(draw() < rates[item.part == "other"]) for item in items]
        low, high = overall(marks, items=items).interval
        covered += low <= 50 * sum(rates) <= high
    assert covered >= 0.93 * 400


@pytest.mark.parametrize("count", [2, 9])
def test_equal_models_seldom_get_a_winner(count):
    equal, items = {f"m{n}": 0.7 for n in range(count)}, make_items(40)
    runs = [summarise(random_results(equal, items=items, seed=seed)) for seed in range(200)]
    assert sum(run.verdict.winner is not None for run in runs) <= 0.05 * 200


@pytest.mark.parametrize(("clusters", "chances"), [(2, (0.1, 0.9)), (5, (0, 1)), (5, (0.3, 0.9))])
def test_luck_with_a_few_clusters_seldom_makes_a_winner(clusters, chances):
    draw = random.Random(1)
    items = [item for n in range(clusters) for item in make_items(10, cluster=str(n))]

    def marks():
        by_cluster = draw.choices(chances, k=clusters)
        return [float(draw.random() < chance) for chance in by_cluster for _ in range(10)]

    winners = [verdict({"a": marks(), "b": marks()}, items=items).winner for _ in range(400)]
    assert sum(winner is not None for winner in winners) <= 0.05 * 400
