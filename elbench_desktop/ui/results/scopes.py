"""The sets of answers that stand behind a number, for the Answers tab to list."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import permutations, product
from typing import TYPE_CHECKING

from elbench_desktop.core.figures import Cover
from elbench_desktop.core.items import Item
from elbench_desktop.core.runs import Attempt
from elbench_desktop.ui.results.figures import Figures

if TYPE_CHECKING:
    from elbench_desktop.report.charts.canvas import Target
    from elbench_desktop.report.charts.chart import Chart


@dataclass(frozen=True)
class Scope:
    """The answers behind a number. It is a rule, so it grows with a run."""

    title: str
    attempts: Callable[[Figures], Iterable[Attempt]]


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


def target_scope(title: str, target: "Target") -> Scope:
    def attempts(figures: Figures) -> Iterable[Attempt]:
        items, cover = figures.results.plan.items, target.cover
        own = (one for one in figures.results.outcomes if one.model_id == target.model_id)
        return [one for one in own if cover is None or _covers(cover, items[one.position])]

    if target.grid_ids:
        return grid_scope(title, target.grid_ids, target.place)
    return Scope(title, attempts)


def _covers(cover: Cover, item: Item) -> bool:
    facts = item.metadata
    return (
        item.part in cover.part_ids
        and (cover.length is None or facts["context_length"] == cover.length)
        and (cover.depth is None or facts["depth"] == cover.depth)
        and (cover.below is None or facts["context_length"] < cover.below)
    )
