"""`pytest -s` prints the figures that docs/reading-length.md states."""

import random
from dataclasses import replace

import pytest

from elbench_desktop.core.experiment import HaystackTest
from elbench_desktop.stats.grids import grids
from elbench_desktop.stats.haystack.limit_search import next_attempts
from elbench_desktop.stats.haystack.reading import reading_lengths
from elbench_desktop.stats.summary import summarise
from elbench_desktop.suites.haystack.selection import select_haystack
from tests.support import readers
from tests.support.readers import DEPTHS, DOUBLING, cliff, searched, tokens, whole_grid, window

GRIDS = {
    "8 doubling lengths, 5 depths, 1 fact": (DOUBLING, DEPTHS, 1),
    "8 doubling lengths, 5 depths, 3 facts": (DOUBLING, DEPTHS, 3),
    "10 even lengths, 11 depths, 1 fact": (
        (1000, *range(12_000, 109_000, 12_000)),
        tuple(n / 10 for n in range(11)),
        1,
    ),
}
KINDS = {
    "cliff": lambda at, draw: cliff(at),
    "slope": lambda at, draw: readers.slope(1.5 * at, draw(0.95, 1), draw(1.5, 4)),
    "noisy": lambda at, draw: cliff(at, draw(0.9, 0.97), draw(0.1, 0.5)),
    "middle": lambda at, draw: readers.loses_the_middle(at, draw(0.95, 1)),
}
EACH = 50


@pytest.mark.parametrize("grid", GRIDS)
def test_the_search_lands_within_a_step_of_the_whole_grid_for_half_the_tokens(grid):
    lengths, depths, facts = GRIDS[grid]
    chance = random.Random(4)
    near, shares = dict.fromkeys(KINDS, 0), []

    def step(results):
        (reading,) = reading_lengths(results)
        return lengths.index(reading.length.tokens) if reading.length else -1

    for kind, make in KINDS.items():
        for _ in range(EACH):
            reader = make(chance.choice(lengths), chance.uniform)
            whole = whole_grid({"a": reader}, lengths, depths, facts, chance.random())
            found = searched(whole)
            near[kind] += abs(step(found) - step(whole)) <= 1
            shares.append(tokens(found) / tokens(whole))
    rate = sum(near.values()) / len(shares)
    print(grid, near, f"{rate:.1%}; tokens {sum(shares) / len(shares):.0%}, most {max(shares):.0%}")
    assert rate >= 0.9
    assert max(shares) <= 0.5


def test_a_search_gives_lengths_and_never_a_score_or_a_winner():
    found = searched(whole_grid({"weak": cliff(4000), "strong": cliff(10**6)}))
    summary = summarise(found)
    assert summary.verdict.headline == (
        "Reliable reading length: strong, at least 256 pages; weak, about 8 pages"
    )
    assert (summary.verdict.winner, summary.comparisons) == (None, ())
    assert [(m.overall.value, m.overall.waiting) for m in summary.models] == [(None, 0)] * 2
    assert [grid.id for grid in grids(found)] == ["depths:s-rt:weak", "depths:s-rt:strong"]
    assert grids(found)[0].cells[0, 7].score.not_needed == 1


def test_a_search_ends_at_the_window_and_at_a_failed_short_text():
    found = searched(whole_grid({"small": window(16_000), "blind": cliff(0)}))
    small, blind = reading_lengths(found)
    assert (small.kind, small.length.tokens, blind.kind) == ("window", 16_000, "fails_short")
    assert sum(attempt.model_id == "blind" for attempt in found.outcomes) == len(DEPTHS)


def test_a_search_that_is_interrupted_after_every_answer_still_finds_the_limit():
    whole = whole_grid({"a": cliff(8000)}, tasks=["absent"])
    results = replace(searched(whole), outcomes={})
    while due := next_attempts(results):
        results.outcomes[min(due)] = whole.outcomes[min(due)]
    assert reading_lengths(results)[0].length.tokens == 8000


def test_a_search_with_one_depth_has_enough_questions_at_each_length(tmp_path):
    settings = {"find_limit": True, "context_lengths": [1000, 2000], "depth_percents": [0.5]}
    assert len(select_haystack(HaystackTest(haystack=settings), 1, tmp_path).items) == 10
