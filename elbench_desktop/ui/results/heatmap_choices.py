"""The heatmaps on offer: each grid, a long text's models side by side, and their difference."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from elbench_desktop.core.figures import Grid
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.ui.results.answer_words import model_name
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.tiles import Board, among_others, board_of, difference_board

if TYPE_CHECKING:
    from elbench_desktop.report.charts.chart import Chart

_TOGETHER, _DIFFERENCE = "together", "difference"


@dataclass(frozen=True)
class Wall:
    """The heatmaps that are shown at once."""

    choices: list[tuple[str, str]]
    boards: tuple[Board, ...]
    models: list[tuple[str, str]]  # names and ids
    chart: "Chart"  # the same, for saving and as a table
    pair: tuple[str, str] | None = None  # the ids of the models that a difference compares
    compares: bool = False  # it is made of several grids
    above: Grid | None = None  # the grid that this one breaks down


def wall_of(figures: Figures, chosen: str | None, pair: tuple[str, str]) -> Wall | None:
    from elbench_desktop.report.charts.catalogue import difference_chart, grids_chart
    from elbench_desktop.stats.grids import depths_id
    from elbench_desktop.stats.haystack.long_text import difference

    results, grids = figures.results, {grid.id: grid for grid in figures.grids}
    if not grids:
        return None
    names = {m.id: model_name(results.plan, m.id) for m in results.plan.experiment.models}
    ids, models = list(names), [(name, model_id) for model_id, name in names.items()]
    comparisons = {depths_id(p.id, ids[0]): p for p in results.plan.parts.values() if ids[1:]}
    choices: list[tuple[str, str]] = []
    for grid in grids.values():
        if part := comparisons.get(grid.id):
            choices += _comparisons(part)
        choices.append((grid.title, grid.id))
    chosen = next((key for _, key in choices if key == chosen), choices[0][1])
    if chosen in grids:
        grid = grids[chosen]
        above = next((g for g in grids.values() if chosen in g.deeper.values()), None)
        chart = grids_chart(results, grid.id, grid.title, [grid])
        return Wall(choices, (board_of(grid),), models, chart, above=above)
    kind, part_id = chosen.split(":", 1)
    own: dict[str, Grid] = {model: grids[depths_id(part_id, model)] for model in ids}
    if kind == _TOGETHER:
        boards = tuple(among_others(board_of(own[model]), names[model]) for model in ids)
        title = next(title for title, key in choices if key == chosen)
        chart = grids_chart(results, chosen, title, list(own.values()))
        return Wall(choices, boards, models, chart, compares=True)
    first = pair[0] if pair[0] in ids else ids[0]
    others = [model for model in ids if model != first]
    second = pair[1] if pair[1] in others else others[0]
    gaps = difference(results, part_id, first, second)
    board = difference_board(gaps, (own[first], own[second]), (names[first], names[second]))
    chart = difference_chart(results, gaps)
    return Wall(choices, (board,), models, chart, (first, second), compares=True)


def _comparisons(part: Part) -> list[tuple[str, str]]:
    return [
        (
            tr("{part}: all models side by side", part=tr_title(part.title)),
            f"{_TOGETHER}:{part.id}",
        ),
        (
            tr("{part}: difference between two models", part=tr_title(part.title)),
            f"{_DIFFERENCE}:{part.id}",
        ),
    ]
