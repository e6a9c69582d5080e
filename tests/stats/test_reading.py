import random
from math import exp

import pytest
from scipy.optimize import isotonic_regression

from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.runs import RunState
from elbench_desktop.stats.haystack.long_text import long_text
from elbench_desktop.stats.haystack.monotone import Point, fit
from elbench_desktop.stats.haystack.reading import reading_lengths
from elbench_desktop.stats.haystack.wording import reading_words
from elbench_desktop.stats.summary import summarise
from tests.support.readers import (
    DOUBLING,
    cliff,
    loses_the_middle,
    searched,
    slope,
    whole_grid,
    window,
)
from tests.support.results import make_results

THREE = (1000, 4000, 16_000)


def reading(reader, **grid):
    return reading_lengths(whole_grid({"a": reader}, **grid))[0]


def remarked(results, marks, **settings):
    items, parts = results.plan.items, results.plan.parts.values()
    own = {model: [mark(item) for item in items] for model, mark in marks.items()}
    return make_results(own, items=items, parts=parts, **settings)


@pytest.mark.parametrize(
    ("limit", "cause"), [(0, "Every model fails even the short text"), (16_000, "texts can differ")]
)
def test_a_search_says_truly_why_it_names_no_winner(limit, cause):
    results = searched(whole_grid({"a": cliff(0), "b": cliff(limit)}, facts=3))
    assert cause in summarise(results).verdict.text


def test_the_fit_is_scipys():
    draw = random.Random(1)
    for _ in range(50):
        points = [Point(draw.random(), draw.randint(1, 9)) for _ in range(8)]
        means, counts = zip(*points, strict=True)
        expected = isotonic_regression(means, weights=counts, increasing=False).x
        assert fit(points) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("reader", "grid", "headline"),
    [
        (cliff(16_000), {}, "about 32 pages"),
        (cliff(10**6), {}, "at least 256 pages"),
        (loses_the_middle(8000), {"facts": 3}, "about 16 pages"),
        (cliff(0), {}, "fails even the short text"),
        (cliff(16_000), {"depths": [None]}, "too few answers to tell"),
        (cliff(16_000), {"depths": [None], "facts": 5}, "about 32 pages"),
        (cliff(16_000), {"lengths": [1000]}, "too few answers to tell"),
        (window(8000), {}, "16 pages, the longest that fits"),
        (window(500), {}, "no text fits"),
    ],
)
def test_each_kind_of_reader_is_told_plainly(reader, grid, headline):
    assert reading_words(reading(reader, **grid)).headline == headline


@pytest.mark.parametrize("grid", [{"lengths": THREE}, {}, {"facts": 3}])
def test_a_reader_who_is_95_percent_right_everywhere_is_told_at_least(grid):
    kinds = [reading(cliff(10**6, 0.95), seed=n, **grid).kind for n in range(200)]
    print(grid, "at least:", kinds.count("at_least") / 200)
    assert kinds.count("at_least") >= 185


def test_a_shaky_reader_is_not_promised_a_length_that_the_small_print_takes_back():
    told = [reading_words(reading(cliff(10**6, 0.8), seed=n, lengths=THREE)) for n in range(40)]
    hedged = [words for words in told if words.headline.startswith("possibly")]
    assert hedged
    assert all("as short as" in words.text for words in hedged)


def test_the_range_covers_the_true_length():
    covered = 0
    for seed in range(200):
        reader = slope(random.Random(seed).uniform(4000, 100_000), 0.97, 1.5)
        true = max(n for n in DOUBLING if reader(n, 0) >= 0.85 * reader(1000, 0))
        found = reading(reader, seed=seed)
        high = found.high.tokens if found.high else true
        covered += bool(found.low) and found.low.tokens <= true <= high
    print("covered:", covered / 200)
    assert covered >= 186


def test_answers_cut_off_on_long_texts_earn_no_length_and_a_paused_run_gives_none():
    def mark(item):
        lost = item.metadata["context_length"] > 4000 and 0.4 < item.metadata["depth"] < 0.8
        return Status.CUT_OFF if lost else 1

    whole = whole_grid({"a": cliff(0)})
    (found,) = reading_lengths(remarked(whole, {"a": mark}))
    assert (found.kind, found.length.tokens, found.beyond.tokens) == ("at_least", 4000, 8000)
    assert reading_lengths(remarked(whole, {"a": mark}, state=RunState.PAUSED))[0].kind == "pending"


def test_skipped_cells_neither_hide_the_length_nor_flatter_a_small_window():
    results = whole_grid({"small": window(4000), "big": cliff(32_000)}, tasks=["s-rt", "m-rt"])
    summary = summarise(results)
    assert summary.verdict.headline == (
        "Reliable reading length: big, about 64 pages; small, 8 pages, the longest that fits"
    )
    assert (summary.verdict.winner, summary.models[1].overall.value) == (None, None)
    tasks = long_text(results).by_task
    assert [score.value for series in tasks.series for score in series.scores] == [100] * 4


def test_the_lost_middle_shows_by_depth_and_in_the_difference():
    def middle(length, depth):
        return float(length == 1000 or depth != 0.5)

    figures = long_text(whole_grid({"a": cliff(10**6), "b": middle}, lengths=(1000, 4000)))
    assert [s.value for s in figures.by_depth[0].series[1].scores] == [100, 100, 50, 100, 100]
    assert [s.value for s in figures.by_length[0].series[1].scores] == [100, 80]
    assert figures.differences[0].gaps == ((0, 0), (0, 0), (0, 100), (0, 0), (0, 0))


def test_always_refusing_earns_half_and_no_length_and_choices_are_counted():
    def mark(item):
        if item.part == "absent":
            return float(item.metadata["absent"])
        return Grade(status=Status.GRADED, score=1, details={"chose": "last"})

    results = remarked(whole_grid({"a": cliff(0)}, tasks=["absent", "conflicting"]), {"a": mark})
    summary, figures = summarise(results), long_text(results)
    assert (summary.models[0].parts["absent"].value, summary.reading[0].kind) == (50, "fails_short")
    assert (figures.honesty[0].present.value, figures.honesty[0].absent.value) == (0, 100)
    assert figures.choices[0].counts == {"first": 0, "last": 40, "both": 0, "neither": 0}


@pytest.mark.parametrize("facts", [1, 2, 3, 5])
def test_a_perfect_reader_beats_a_blind_one(facts):
    readers = {"blind": cliff(0), "perfect": cliff(10**6)}
    results = whole_grid(readers, THREE, (0, 0.5, 1), facts)
    assert summarise(results).verdict.winner == "perfect"


@pytest.mark.parametrize(("facts", "swing"), [(1, 0), (1, 1), (2, 1), (4, 1)])
def test_equal_readers_seldom_get_a_winner_though_each_fact_suits_one_better(facts, swing):
    draw = random.Random(7)
    whole = whole_grid({"a": cliff(0)}, THREE, facts=facts)

    def reader():
        odds = {f"fact {n}": exp(draw.gauss(0, swing)) for n in range(facts)}
        return lambda item: float(draw.random() < 1 / (1 + odds[item.cluster]))

    runs = (remarked(whole, {"a": reader(), "b": reader()}) for _ in range(400))
    winners = sum(summarise(results).verdict.winner is not None for results in runs)
    print(facts, swing, "false winners:", winners / 400)
    assert winners <= 20
