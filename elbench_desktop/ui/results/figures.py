"""What the tabs show of one snapshot, and the sets of answers that stand behind a number."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from typing import TYPE_CHECKING

from elbench_desktop.core.figures import Grid, Summary
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.runs import Attempt, Results

if TYPE_CHECKING:
    from elbench_desktop.report.charts.catalogue import Chart
    from elbench_desktop.report.tables import Table


class Figures:
    """Each figure is computed once, by the first worker thread that needs it."""

    def __init__(self, results: Results) -> None:
        self.results = results

    @cached_property
    def summary(self) -> Summary:
        from elbench_desktop.stats.summary import summarise

        return summarise(self.results)

    @cached_property
    def ranking(self) -> Summary:
        from elbench_desktop.stats.summary import ranking

        return ranking(self.results)

    @cached_property
    def grids(self) -> tuple[Grid, ...]:
        from elbench_desktop.stats.grids import grids

        return grids(self.results)

    @cached_property
    def tables(self) -> "tuple[Table, ...]":
        from elbench_desktop.report.tables import tables
        from elbench_desktop.stats.breakdown import break_down

        return tables(self.summary, break_down(self.results))


@dataclass(frozen=True)
class Scope:
    """The answers behind a number. It is a rule, so it grows with a run."""

    title: str
    attempts: Callable[[Figures], Iterable[Attempt]]


def model_scope(title: str, model_id: str, module_id: str | None) -> Scope:
    def attempts(figures: Figures) -> Iterable[Attempt]:
        plan = figures.results.plan
        parts = {p.id for p in plan.parts.values() if module_id in (None, p.module.id)}
        return [
            attempt
            for attempt in figures.results.outcomes
            if attempt.model_id == model_id and plan.items[attempt.position].part in parts
        ]

    return Scope(title, attempts)


def items_scope(title: str, model_id: str, positions: Iterable[int]) -> Scope:
    def attempts(figures: Figures) -> Iterable[Attempt]:
        chosen = set(positions)
        outcomes = figures.results.outcomes
        return [one for one in outcomes if one.model_id == model_id and one.position in chosen]

    return Scope(title, attempts)


def question_scope(title: str, position: int) -> Scope:
    return Scope(title, lambda seen: [a for a in seen.results.outcomes if a.position == position])


def part_scope(title: str, part_ids: Collection[str], model_ids: Collection[str]) -> Scope:
    def attempts(figures: Figures) -> Iterable[Attempt]:
        items, outcomes = figures.results.plan.items, figures.results.outcomes
        return [
            a for a in outcomes if a.model_id in model_ids and items[a.position].part in part_ids
        ]

    return Scope(title, attempts)


def grid_scope(
    title: str, grid_ids: Collection[str], place: tuple[int, int] | None = None
) -> Scope:
    """One cell of each grid or, without a place, all of them."""

    def attempts(figures: Figures) -> Iterable[Attempt]:
        return [
            attempt
            for grid in figures.grids
            if grid.id in grid_ids
            for at, cell in grid.cells.items()
            if place in (None, at)
            for attempt in cell.attempts
        ]

    return Scope(title, attempts)


def chart_scope(figures: Figures, chart: "Chart") -> Scope | None:
    """A chart's id is a grid's, or KIND:PART, or that of a chart of the whole run."""
    if chart.id in ("leaderboard", "radar", "cost", "speed"):
        return None  # without working out the grids
    if any(grid.id == chart.id for grid in figures.grids):
        return grid_scope(chart.title, [chart.id])
    plan, subject = figures.results.plan, chart.id.partition(":")[2]
    models = [model.id for model in plan.experiment.models]
    if chart.id == "tasks":
        long_texts = [part.id for part in plan.parts.values() if part.suite == "haystack"]
        return part_scope(chart.title, long_texts, models)
    if subject in plan.parts:
        return part_scope(chart.title, [subject], models)
    for part_id, pair in product(plan.parts, permutations(models, 2)):
        if subject == ":".join((part_id, *pair)):  # a difference; ids may hold colons
            return part_scope(chart.title, [part_id], pair)
    return None


def simulated_note(results: Results) -> str:
    """The label that goes with every figure of a simulated model or judge; else empty."""
    experiment = results.plan.experiment
    names = [model.id for model in (*experiment.models, *experiment.judge) if model.simulated]
    if not names:
        return ""
    if all(model.simulated for model in experiment.models):
        return tr("Simulated models, not real results.")
    return tr("Only simulated: {names}", names=in_a_list(names))
