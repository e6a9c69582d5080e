"""The largest balanced test that a sum of money buys."""

import dataclasses
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, TypeVar

from elbench_desktop.app.costs.demand import Case, batches
from elbench_desktop.app.costs.estimate import spends
from elbench_desktop.app.fields import validated
from elbench_desktop.app.pasted.plan import fit_for_pasting
from elbench_desktop.app.selections import select
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment, HaystackTest, Test
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.items import Item, Selection
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.plan import check_prices, make_plan
from elbench_desktop.providers.catalogue import with_completed_models
from elbench_desktop.suites.sampling import sample

T = TypeVar("T")

_FEWEST = 3  # depths or lengths that still show a trend: the two ends and the middle


class _Ladder(NamedTuple):
    """The sizes that one test can take, cheapest first. The last is the test as it was given."""

    costs: list[float]
    test_at: Callable[[int], Test]


def fit_to_budget(experiment: Experiment, usd: float, home: Path) -> Experiment:
    """Repeats go first. Then the tests share the money equally, and cheap ones stay whole."""
    experiment = validated(Experiment, dict(experiment) | {"budget_usd": usd})
    priced = with_completed_models(experiment, home).model_copy(update={"trials": 1})
    selections = [select(test, experiment.seed, home) for test in experiment.tests]
    whole = make_plan(priced, selections)
    check_prices(whole)
    if experiment.products:
        return experiment.model_copy(update={"trials": 1, "paste_sample": _pasted(whole, usd)})
    if (trials := _trials_bought(whole, usd, experiment.trials)) > 0:
        return experiment.model_copy(update={"trials": trials})
    ladders = [_ladder(priced, *pair) for pair in zip(experiment.tests, selections, strict=True)]

    def tried(money: float) -> tuple[tuple[Test, ...], float]:
        rungs = _rungs(ladders, money)
        tests = tuple(ladder.test_at(rung) for ladder, rung in zip(ladders, rungs, strict=True))
        plan = make_plan(priced, [select(test, experiment.seed, home) for test in tests])
        return tests, sum(_costs(plan).values()) + _headroom(plan)

    # The ladders only approximate what a smaller test selects, so the real one is priced.
    money, margin = usd, 0.002
    tests, cost = tried(money)
    while cost > usd:
        if not any(_rungs(ladders, money)):
            raise _too_little(cost)
        money -= cost - usd + margin * usd + 1e-9
        margin *= 3
        tests, cost = tried(money)
    return experiment.model_copy(update={"tests": tests, "trials": 1})


def _pasted(whole: Plan, usd: float) -> int | None:
    """With a product that has no API everyone sits one sample, so it is that which shrinks."""

    def cost(size: int) -> float:
        experiment = whole.experiment.model_copy(update={"paste_sample": size})
        plan = fit_for_pasting(dataclasses.replace(whole, experiment=experiment))
        return sum(_costs(plan).values()) + _headroom(plan)

    asked = len(fit_for_pasting(whole).items)
    if cost(asked) <= usd:
        return whole.experiment.paste_sample
    if size := bisect_right(range(1, asked), usd, key=cost):
        return size
    raise _too_little(cost(1))


def _too_little(cost: float) -> InputError:
    return InputError(
        tr(
            "budget_usd: even the smallest version of this test needs about ${cost:,.2f}. "
            "Raise the budget, or choose fewer or cheaper models, or fewer tests.",
            cost=cost + 0.005,
        )
    )


def _trials_bought(once: Plan, usd: float, wanted: int) -> int:
    cost = sum(_costs(once).values())
    return min(wanted, int((usd - _headroom(once)) / cost)) if cost else wanted


def _costs(plan: Plan) -> dict[tuple[str, str], float]:
    """The likely cost of each item, by its part and id."""
    costs = {}
    for batch in batches(plan):
        each = sum(spend.usd for spend in spends(plan, batch, Case.LIKELY))
        costs.update({(item.part, item.sample_id): each for item in batch.items})
    return costs


def _headroom(plan: Plan) -> float:
    """A call is sent only while the money left covers more than it will probably cost."""
    calls = (spend for batch in batches(plan) for spend in spends(plan, batch, Case.LIKELY))
    return max((c.spec.price.of(2 * c.sent + 500, 0) for c in calls if c.spec.price), default=0)


def _rungs(ladders: Sequence[_Ladder], money: float) -> list[int]:
    def highest(ladder: _Ladder, allowed: float) -> int:
        return max(0, bisect_right(ladder.costs, allowed) - 1)

    def total(rungs: Sequence[int]) -> float:
        return sum(ladder.costs[rung] for ladder, rung in zip(ladders, rungs, strict=True))

    shares = sorted({0.0, *(cost for ladder in ladders for cost in ladder.costs)})
    too_large = bisect_right(shares, money, key=lambda s: total([highest(x, s) for x in ladders]))
    rungs = [highest(ladder, shares[max(0, too_large - 1)]) for ladder in ladders]
    for at, ladder in enumerate(ladders):  # what a grid's coarse steps leave over
        rungs[at] = highest(ladder, ladder.costs[rungs[at]] + max(0, money - total(rungs)))
    return rungs


def _ladder(priced: Experiment, test: Test, selection: Selection) -> _Ladder:
    costs = _costs(make_plan(priced, [selection]))
    items = selection.items
    if isinstance(test, HaystackTest):
        grids = list(_smaller_grids(test.haystack))[::-1]
        return _Ladder(
            [sum(costs[i.part, i.sample_id] for i in items if _is_in(g, i)) for g in grids],
            lambda rung: HaystackTest(haystack=grids[rung]),
        )
    counted = {part.id for part in selection.parts if part.weight}
    sampled = [item for item in items if item.part in counted] or items
    fewest = len({item.part for item in sampled})  # a sample takes from each part in turn
    in_order = sample(sampled, len(sampled) - 1, priced.seed, selection.parts)
    sums = list(accumulate(costs[item.part, item.sample_id] for item in in_order))[fewest - 1 :]
    return _Ladder(
        [*sums, sum(costs.values())],
        lambda rung: (
            test.model_copy(update={"max_samples": fewest + rung}) if rung < len(sums) else test
        ),
    )


def _smaller_grids(grid: Haystack) -> Iterator[Haystack]:
    """From the grid itself downward: fewer trials, fewer depths, fewer lengths, shorter texts."""
    yield grid
    depths, lengths = sorted(set(grid.depth_percents)), sorted(set(grid.context_lengths))
    changes: list[tuple[str, object]] = [
        *(("trials_per_cell", n) for n in range(grid.trials_per_cell - 1, 0, -1)),
        *(("depth_percents", _spread(depths, n)) for n in range(len(depths) - 1, _FEWEST - 1, -1)),
        *(
            ("context_lengths", _spread(lengths[:end], _FEWEST) if end > 2 else (*lengths[:end],))
            for end in range(len(lengths), 0, -1)
        ),
    ]
    for name, value in changes:
        grid = grid.model_copy(update={name: value})
        yield grid


def _spread(values: Sequence[T], count: int) -> tuple[T, ...]:
    """Evenly chosen, with both ends."""
    return tuple(values[round(n * (len(values) - 1) / (count - 1))] for n in range(count))


def _is_in(grid: Haystack, item: Item) -> bool:
    cell = item.metadata
    return (
        cell["context_length"] in grid.context_lengths
        and cell["depth"] in (None, *grid.depth_percents)
        and (bool(grid.needles) or cell["trial"] <= grid.trials_per_cell)
    )
