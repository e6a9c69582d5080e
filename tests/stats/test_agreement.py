from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.stats.judge.agreement import Pair, agreement


def table(counts):
    top = len(counts) - 1
    return [
        Pair(a / top, b / top)
        for a, row in enumerate(counts)
        for b, count in enumerate(row)
        for _ in range(count)
    ]


def test_pass_or_fail_gives_cohens_kappa():
    found = agreement(table([[20, 5], [10, 15]]))  # 70% agree, 50% by chance
    assert (found.pairs, found.agreement, found.kappa) == (50, 0.7, 0.4)


def test_a_scale_is_weighted_by_distance():
    # The mean gap is 1/8, and by chance 7/16.
    assert agreement(table([[1, 1, 0], [0, 1, 0], [0, 0, 1]])).kappa == pytest.approx(5 / 7)


def test_giving_each_criterion_its_usual_mark_is_no_skill():
    easy = [Pair(1, mark, "easy") for mark in [1] * 9 + [0]]
    hard = [Pair(0, mark, "hard") for mark in [0] * 9 + [1]]
    found = agreement(easy + hard)
    assert (found.agreement, found.kappa) == (0.9, 0)


def test_without_variety_there_is_no_kappa():
    assert agreement([]) is None
    assert agreement([Pair(1, 1)] * 5).kappa is None


def test_a_few_equal_marks_prove_little_however_often_they_are_repeated():
    pairs = [Pair(n % 2, n % 2, cluster=str(n)) for n in range(6)]
    assert agreement(pairs).kappa_interval[0] < 0.3
    assert agreement(pairs * 10).kappa_interval == pytest.approx(agreement(pairs).kappa_interval)


@pytest.mark.parametrize("marks", [(0, 1), (0, 1, 1, 1, 1, 1), (0, 0.25, 0.5, 0.75, 0.75, 1)])
@pytest.mark.parametrize("kappa", [0, 0.5, 0.8])
def test_the_interval_holds_the_true_kappa(marks, kappa):
    dice = Random(1)

    def pair():
        mark = dice.choice(marks)
        return Pair(mark, mark if dice.random() < kappa else dice.choice(marks))

    intervals = [agreement([pair() for _ in range(60)]).kappa_interval for _ in range(200)]
    assert sum(low <= kappa <= high for low, high in intervals) >= 180


@given(st.lists(st.tuples(*[st.sampled_from([0, 0.5, 1])] * 2), min_size=1))
def test_the_order_of_the_markers_does_not_matter(marks):
    found = agreement([Pair(a, b) for a, b in marks])
    assert found == agreement([Pair(b, a) for a, b in marks])
    if found.kappa is not None:
        assert found.kappa_interval[0] - 1e-9 <= found.kappa <= found.kappa_interval[1] + 1e-9
