"""What the tabs show of one snapshot, and the sets of answers that stand behind a number."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from elbench_desktop.core.figures import Grid, Summary
from elbench_desktop.core.language import tr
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
    def grids(self) -> tuple[Grid, ...]:
        from elbench_desktop.stats.grids import grids

        return grids(self.results)

    @cached_property
    def charts(self) -> "tuple[Chart, ...]":
        from elbench_desktop.report.charts.catalogue import charts

        return charts(self.results, self.summary, self.grids)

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


def grid_scope(title: str, grid_id: str, place: tuple[int, int] | None = None) -> Scope:
    """One cell of a grid or, without a place, all of it."""

    def attempts(figures: Figures) -> Iterable[Attempt]:
        return [
            attempt
            for grid in figures.grids
            if grid.id == grid_id
            for at, cell in grid.cells.items()
            if place in (None, at)
            for attempt in cell.attempts
        ]

    return Scope(title, attempts)


def simulated_note(results: Results) -> str:
    """The label that goes with every figure of a simulated model or judge; else empty."""
    experiment = results.plan.experiment
    names = [model.id for model in (*experiment.models, *experiment.judge) if model.simulated]
    if not names:
        return ""
    if all(model.simulated for model in experiment.models):
        return tr("Simulated models, not real results.")
    return tr("Only simulated: {names}", names=", ".join(names))
