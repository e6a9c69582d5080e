"""Find the limit: which cells to ask next. A pure function of the outcomes so far.

It asks the short text, halves the gap between a length that holds and one that does not, then
asks again near the limit until that is clear or half of the grid's tokens are spent.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from elbench_desktop.core.items import Part
from elbench_desktop.core.runs import Attempt, Plan, Results
from elbench_desktop.stats.haystack.monotone import last_held, plausible
from elbench_desktop.stats.haystack.reading import (
    FEWEST,
    Evidence,
    by_length,
    evidence,
    fails_short,
)
from elbench_desktop.stats.tallies import Tally
from elbench_desktop.stats.weights import haystack_parts

_BUDGET = 0.5  # of the tokens of the whole grid
_BATCH = 5  # questions at one length, or one for each depth where there are more
_GOLDEN = 0.6180339887


def next_attempts(results: Results) -> set[Attempt]:
    """The attempts of the next round; none once every search has ended."""
    plan = results.plan
    trials = range(1, plan.experiment.trials + 1)
    due: set[Attempt] = set()
    for part in haystack_parts(plan):
        if not part.searched:
            continue
        cells = _cells(plan, part)
        depths = {item.metadata["depth"] for item in plan.items if item.part == part.id}
        # In the absent task, a question whose fact is there goes with one whose fact is not.
        step = 2 if part.task == "absent" else 1
        batch = step * max(_BATCH, len(depths))
        for model_id, own in by_length(results, part).items():
            made = Counter(attempt.position for group in own.values() for attempt in group.attempts)
            unasked = {n: [at for at in ats if made[at] < len(trials)] for n, ats in cells.items()}
            positions = _Search(part, own, cells, unasked, batch, step).next_round()
            due.update(Attempt(at, model_id, trial) for at in positions for trial in trials)
    return {attempt for attempt in due if attempt not in results.outcomes}


def _cells(plan: Plan, part: Part) -> dict[int, list[int]]:
    """Positions by length, ordered so that any first few are spread over the depths."""
    cells: dict[int, dict[float, list[int]]] = {}
    own = [(at, item) for at, item in enumerate(plan.items) if item.part == part.id]
    for at, item in sorted(own, key=lambda pair: (pair[1].metadata.get("trial", 0), pair[0])):
        depths = cells.setdefault(item.metadata["context_length"], {})
        depths.setdefault(item.metadata["depth"] or 0.0, []).append(at)
    ordered = {}
    for length, depths in cells.items():
        left, keys = sorted(depths), {}
        for turn in range(len(depths)):
            aim = (0.5 + turn * _GOLDEN) % 1
            depth = min((abs(depth - aim), depth) for depth in left)[1]
            left.remove(depth)
            seen: Counter[bool] = Counter()
            for at in depths[depth]:
                absent = bool(plan.items[at].metadata.get("absent"))
                keys[at] = seen[absent], turn, absent
                seen[absent] += 1
        ordered[length] = sorted(keys, key=keys.__getitem__)
    return ordered


@dataclass
class _Search:
    """One model in one part. Costs are in tokens, for one go at each question."""

    part: Part
    tallies: Mapping[int, Tally]
    cells: Mapping[int, list[int]]
    unasked: Mapping[int, list[int]]
    batch: int
    step: int

    @cached_property
    def seen(self) -> Evidence:
        return evidence(self.tallies)

    @cached_property
    def budget(self) -> float:
        return sum(n * (_BUDGET * len(self.cells[n]) - self.asked(n)) for n in self.seen.fitting)

    def asked(self, length: int) -> int:
        return len(self.cells[length]) - len(self.unasked[length])

    def next_round(self) -> list[int]:
        return [*self._known_not_to_fit(), *self._to_ask()]

    def _known_not_to_fit(self) -> list[int]:
        """They cost nothing, and are then drawn as skipped."""
        skipped = [length for length, group in self.tallies.items() if group.skipped]
        longer = (n for n in self.unasked if skipped and n >= min(skipped))
        return [at for length in longer for at in self.unasked[length]]

    def _to_ask(self) -> list[int]:
        fitting, _, lengths, points = self.seen
        if not fitting:
            return []
        short = fitting[0]
        if first := self.unasked[short][: max(0, 2 * self.batch - self.asked(short))]:
            return first
        if not points or fails_short(self.part, points):
            return []
        held = last_held(points)
        fell = lengths[held + 1] if held + 1 < len(lengths) else None
        between = [n for n in fitting if lengths[held] < n and (fell is None or n < fell)]
        untried = [n for n in between if self.asked(n) < FEWEST and self.unasked[n]]
        return self._probe(untried, fell) or self._confirm(lengths[held])

    def _probe(self, untried: list[int], fell: int | None) -> list[int]:
        if not untried:
            return []
        longest = untried[-1]
        # While all holds, enough is kept back for the longest text to get its turn.
        reserve = 0 if fell else longest * (FEWEST + -FEWEST % self.step)
        for length in reversed(untried[: (len(untried) + 1) // 2]):
            if (fell or length < longest) and (some := self._some(length, self.budget - reserve)):
                return some
        return [] if fell else self._some(longest, max(self.budget, self._granted(reserve)))

    def _granted(self, cost: int) -> int:
        """The budget gives way only where it could not have been planned to hold this cost."""
        short = self.seen.fitting[0]
        whole = sum(length * len(cells) for length, cells in self.cells.items())
        too_small = short * self.asked(short) + cost > _BUDGET * whole
        return cost if too_small or self.seen.too_long else 0

    def _confirm(self, limit: int) -> list[int]:
        fitting, _, lengths, points = self.seen
        at = fitting.index(limit)
        low, high = (fitting.index(lengths[end]) for end in plausible(points))
        if low == high == at:
            return []
        near = fitting[max(0, min(low, at - 1)) : high + 2]
        for length in sorted(near, key=lambda n: (self.asked(n), abs(fitting.index(n) - at - 0.4))):
            if more := self._some(length, self.budget):
                return more
        return []

    def _some(self, length: int, budget: float) -> list[int]:
        count = min(self.batch, int(max(0, budget) // length))
        count -= count % self.step
        return self.unasked[length][:count] if self.asked(length) + count >= FEWEST else []
