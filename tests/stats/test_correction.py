"""Seeded simulation of the corrected score. `pytest -s` prints the figures of the docs."""

import random
from functools import cache
from statistics import fmean

import pytest

from elbench_desktop.app.judging.labels import read_labelled
from elbench_desktop.stats.estimates import estimate
from elbench_desktop.stats.judge.correction import corrected
from tests.support.shared import shared_data

ROUNDS = 400
KINDS = ("either way", "lenient", "harsh")


@cache
def human_marks():
    found = {}
    for row in read_labelled(shared_data("graders", "judge")):
        labels = row.labels[0]
        name = "providing_guidance" if row.data_set == "mrbench" else next(iter(labels))
        found.setdefault(row.data_set.partition("_")[0], []).append(labels[name])
    return found


def synthetic(share):
    return [float(n < share * 600) for n in range(600)]


def judge_of(truth, wrong, kind, draw):
    """Wrong on that share of the answers, or on all those that can be wrong in its direction."""
    scale = sorted(set(truth))
    allowed = {"either way": float.__ne__, "lenient": float.__gt__, "harsh": float.__lt__}[kind]
    others = {mark: [other for other in scale if allowed(other, mark)] for mark in scale}
    open_to_error = [n for n, mark in enumerate(truth) if others[mark]]
    marks = list(truth)
    for n in draw.sample(open_to_error, min(len(open_to_error), round(wrong * len(truth)))):
        marks[n] = draw.choice(others[truth[n]])
    return marks


def simulate(truth, wrong, count, kind="either way"):
    """Each round's corrected interval, with the marks behind it."""
    draw = random.Random(f"{wrong} {count} {kind}")
    judge = judge_of(truth, wrong, kind, draw)
    for _ in range(ROUNDS):
        marked = [(judge[n], truth[n]) for n in draw.sample(range(len(truth)), count)]
        yield corrected(judge, marked).interval, marked


def lowest_coverage(truth):
    target = 100 * fmean(truth)
    return min(
        fmean(low <= target <= high for (low, high), _ in simulate(truth, wrong, count, kind))
        for wrong in (0.02, 0.05, 0.1, 0.3)
        for count in (20, 40, 100)
        for kind in KINDS
        if count < len(truth)
    )


def widths(truth, count=100):
    """With a judge that is wrong 5% of the time: corrected, and from the marks alone."""
    found = []
    for (low, high), marked in simulate(truth, 0.05, count):
        own = dict(enumerate(mark for _, mark in marked))
        alone = estimate(own, {}, binary=set(own.values()) <= {0, 1}).interval()
        found.append((high - low, 100 * (alone[1] - alone[0])))
    return tuple(map(fmean, zip(*found, strict=True)))


@pytest.mark.parametrize("name", [0.5, 0.8, 0.95, "xstest", "mrbench"])
def test_it_covers_her_score_and_beats_her_marks_alone(name):
    truth = human_marks()[name] if isinstance(name, str) else synthetic(name)
    lowest, (width, alone) = lowest_coverage(truth), widths(truth)
    print(name, len(truth), lowest, width, alone)
    assert lowest >= 0.93
    assert width < alone


def test_it_covers_her_score_on_a_scale_of_ten():
    truth = human_marks()["edubench"]  # too few answers for a sample of 100
    lowest = lowest_coverage(truth)
    print("edubench", len(truth), lowest, *widths(truth, 40))
    assert lowest >= 0.93


def test_no_disagreement_still_leaves_a_range():
    low, high = corrected(synthetic(0.8), [(1, 1)] * 16 + [(0, 0)] * 4).interval
    assert low < 70 < 85 < high


def test_marking_every_answer_gives_her_own_score():
    found = corrected([1, 1, 0, 0.5], [(1, 0), (1, 1), (0, 0.5), (0.5, 0.5)])
    assert (found.judged, found.value, found.interval) == (62.5, 50, (50, 50))


def test_skipping_just_the_answers_that_the_judge_got_wrong_does_not_mislead():
    draw, truth = random.Random(1), synthetic(0.6)
    judge, covered = judge_of(truth, 0.3, "lenient", draw), 0
    for _ in range(ROUNDS):
        sample = draw.sample(range(len(truth)), 60)
        marked = [(judge[n], truth[n]) for n in sample if judge[n] == truth[n]]
        low, high = corrected(judge, marked, [1.0] * (60 - len(marked))).interval
        covered += low <= 60 <= high
    assert covered >= 0.93 * ROUNDS
