import random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from elbench_desktop.stats.comparisons import holm
from elbench_desktop.stats.distributions import t_critical, t_p_value, wilson
from elbench_desktop.stats.estimates import combine, estimate


def rubric_scores(count, seed):
    draw = random.Random(seed)
    return [draw.uniform(0.2, 0.9) for _ in range(count)]


def estimate_of(values, binary=False, **settings):
    return estimate(dict(enumerate(values)), {}, binary=binary, **settings)


@given(st.floats(1, 1e6), st.floats(-60, 60))
def test_t_agrees_with_scipy(degrees, t):
    assert t_critical(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), rel=1e-6)
    assert t_p_value(t, degrees) == pytest.approx(2 * stats.t.sf(abs(t), degrees), abs=1e-5)


@given(st.integers(0, 200), st.integers(0, 200))
def test_a_pass_rate_gets_wilsons_interval(right, wrong):
    right += not wrong
    expected = stats.binomtest(right, right + wrong).proportion_ci(method="wilson")
    assert wilson(right / (right + wrong), right + wrong) == pytest.approx(expected, abs=1e-9)
    found = estimate_of([1] * right + [0] * wrong, binary=True).interval()
    assert found == pytest.approx(expected, abs=1e-9)


def test_a_rubric_score_gets_the_t_interval_with_one_more_mark_at_each_end():
    values = rubric_scores(12, 1)
    low, high = (
        stats.t.interval(0.95, len(values) - 1, stats.tmean(marks), stats.sem(marks))
        for marks in ([*values, 0], [*values, 1])
    )
    assert estimate_of(values).interval() == pytest.approx((low[0], high[1]))


def test_differences_get_the_paired_t_test():
    first, second = rubric_scores(25, 1), rubric_scores(25, 2)
    gaps = estimate_of([a - b for a, b in zip(first, second, strict=True)], lowest=-1)
    assert gaps.p_value() == pytest.approx(stats.ttest_rel(first, second).pvalue)


def test_strata_combine_with_welchs_degrees_of_freedom():
    small, large = rubric_scores(6, 1), rubric_scores(80, 2)
    whole = combine([(1, estimate_of(small)), (1, estimate_of(large))])
    assert whole.mean == pytest.approx((fmean(small) + fmean(large)) / 2)
    assert whole.variance == pytest.approx((stats.sem(small) ** 2 + stats.sem(large) ** 2) / 4)
    assert whole.degrees == pytest.approx(stats.ttest_ind(small, large, equal_var=False).df)


@pytest.mark.parametrize("values", [[1], [0.7], [0.7] * 5, [1] * 5, [0] * 5])
def test_scarce_or_uniform_marks_never_look_certain(values):
    one = estimate_of(values)
    for low, high in (one.interval(), combine([(1, one), (1, one)]).interval()):
        assert low <= one.mean <= high
        assert high - low > 0.3


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
