"""A grid as a heatmap. Many columns continue in further bands, so labels stay level."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from math import ceil

from elbench_desktop.core.figures import Difference, Grid, Score
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Status
from elbench_desktop.report.charts.canvas import LEADING, MARGIN, Canvas, Target
from elbench_desktop.report.charts.palette import (
    INK,
    MUTED,
    UNMARKED,
    WAITING,
    gap_colour,
    ink_on,
    score_colour,
)
from elbench_desktop.report.charts.text import widest_word, width, wrap
from elbench_desktop.report.phrases import blank_text, not_needed_note, skipped_note
from elbench_desktop.stats.grids import depths_id

_ROW_LABEL_ROOM = 220
_NARROWEST_CELLS, _WIDEST_CELLS = 520, 900  # all the columns of a band together


_Draw = Callable[[Canvas, int, int, float, float, float], None]  # row, column, x, width, height


def heatmaps(grids: Sequence[Grid], title: str, subtitle: str) -> Canvas:
    """One grid, or several with the same axes, one under another."""

    def draw(
        grid: Grid, canvas: Canvas, row: int, column: int, x: float, wide: float, high: float
    ) -> None:
        if cell := grid.cells.get((row, column)):
            _cell(canvas, x, wide, high, cell.score)
            canvas.spot(x, canvas.top, wide, high, Target(grid_ids=(grid.id,), place=(row, column)))

    canvas = _tables(grids[0], title, subtitle, [(g.title, partial(draw, g)) for g in grids])
    _legend(canvas, [cell.score for grid in grids for cell in grid.cells.values()])
    return canvas


def gap_text(gap: float | None) -> str:
    return "–" if gap is None else f"{gap:+.0f}" if round(gap) else "0"


def gap_target(gaps: Difference, row: int, column: int) -> Target:
    both = tuple(depths_id(gaps.part_id, model_id) for model_id in (gaps.first, gaps.second))
    return Target(grid_ids=both, place=(row, column))


def difference_map(grid: Difference, subtitle: str) -> Canvas:
    def draw(canvas: Canvas, row: int, column: int, x: float, wide: float, high: float) -> None:
        gap = grid.gaps[row][column]
        fill = WAITING if gap is None else gap_colour(gap)
        canvas.spot(x, canvas.top, wide, high, gap_target(grid, row, column))
        canvas.box(x + 1, canvas.top + 1, wide - 2, high - 2, fill)
        middle, ink = canvas.top + high / 2, MUTED if gap is None else ink_on(fill)
        canvas.text(x + wide / 2, middle, [gap_text(gap)], size=15, colour=ink, anchor="middle")

    canvas = _tables(grid, grid.title, subtitle, [(grid.title, draw)])
    canvas.paragraph(
        tr(
            "Plus (purple): {first} is ahead by that many points. Minus (orange): {second} is. "
            "A dash: no question there has a mark for both. One cell alone could be luck.",
            first=grid.first,
            second=grid.second,
        )
    )
    return canvas


def _tables(
    grid: Grid | Difference, title: str, subtitle: str, tables: Sequence[tuple[str, _Draw]]
) -> Canvas:
    row_labels = [wrap(row, _ROW_LABEL_ROOM, 13) for row in grid.rows]
    label_room = max(90, *(width(line, 13) for lines in row_labels for line in lines))
    left = MARGIN + label_room + 12
    needed = min(130, max(64, *(widest_word(column, 12) + 10 for column in grid.columns)))
    per_band = ceil(len(grid.columns) / ceil(len(grid.columns) / (_WIDEST_CELLS // needed)))
    cell_width = max(needed, _NARROWEST_CELLS / per_band)
    cell_height = max(44, max(map(len, row_labels)) * 13 * LEADING + 6)

    canvas = Canvas(left + per_band * cell_width + MARGIN, title, subtitle)
    across = left + per_band * cell_width / 2
    canvas.text(across, canvas.top + 6, [grid.column_title], colour=MUTED, anchor="middle")
    canvas.top += 20
    for (heading, draw), first in product(tables, range(0, len(grid.columns), per_band)):
        if len(tables) > 1 and not first:
            canvas.paragraph(heading, size=13, colour=INK, bold=True)
        headings = [wrap(c, cell_width - 8, 12, 5) for c in grid.columns[first : first + per_band]]
        corner = wrap(grid.row_title, label_room, 12)
        canvas.top += max(map(len, [corner, *headings])) * 12 * LEADING + 6
        canvas.text(left - 12, _above(canvas, corner), corner, colour=MUTED, anchor="end")
        for at, lines in enumerate(headings):
            canvas.text(
                left + (at + 0.5) * cell_width, _above(canvas, lines), lines, anchor="middle"
            )
        for row, lines in enumerate(row_labels):
            canvas.text(left - 12, canvas.top + cell_height / 2, lines, size=13, anchor="end")
            for at in range(len(headings)):
                draw(canvas, row, first + at, left + at * cell_width, cell_width, cell_height)
            canvas.top += cell_height
        canvas.top += 18
    return canvas


def _above(canvas: Canvas, lines: list[str]) -> float:
    return canvas.top - 5 - len(lines) * 12 * LEADING / 2


def _has_unmarked(score: Score) -> bool:
    return any(status is not Status.GRADED for status in score.counts)


def _cell(canvas: Canvas, x: float, wide: float, high: float, score: Score) -> None:
    centre, middle = x + wide / 2, canvas.top + high / 2
    if score.value is not None:
        fill = score_colour(score.value)
        canvas.box(x + 1, canvas.top + 1, wide - 2, high - 2, fill)
        value = f"{score.value:.0f}{'*' if _has_unmarked(score) else ''}"
        count = f"n = {score.counts[Status.GRADED]:,}"
        ink = ink_on(fill)
        canvas.text(centre, middle - 6, [value], size=15, colour=ink, anchor="middle", bold=True)
        canvas.text(centre, middle + 11, [count], size=10, colour=ink, anchor="middle")
    elif score.counts:
        canvas.box(x + 2, canvas.top + 2, wide - 4, high - 4, UNMARKED, dashed=True)
        lines = [tr("no score"), "{:.0f}–{:.0f}".format(*score.range)]
        canvas.text(centre, middle, lines, size=11, anchor="middle")
    else:
        canvas.box(
            x + 1, canvas.top + 1, wide - 2, high - 2, UNMARKED if score.skipped else WAITING
        )
        canvas.text(
            centre,
            middle,
            wrap(blank_text(score), wide - 4, 11),
            size=11,
            colour=MUTED,
            anchor="middle",
        )


def _legend(canvas: Canvas, scores: list[Score]) -> None:
    for step in range(101):
        canvas.box(MARGIN + 2.4 * step, canvas.top, 3.4, 12, score_colour(step))
    for tick in range(0, 101, 25):
        x = MARGIN + 2.43 * tick
        canvas.text(x, canvas.top + 22, [str(tick)], size=11, colour=MUTED, anchor="middle")
    key = tr("Score out of 100; n is the number of marked answers.")
    lines = wrap(key, canvas.width - 2 * MARGIN - 262, 12)
    canvas.text(MARGIN + 262, canvas.top + 6, lines, colour=MUTED)
    canvas.top += 36
    if any(score.value is None and score.counts for score in scores):
        canvas.paragraph(
            tr(
                "Grey and dashed: too many answers have no mark. The range runs from all of them "
                "wrong to all of them right."
            )
        )
    if any(score.value is not None and _has_unmarked(score) for score in scores):
        canvas.paragraph(tr("* A few answers have no mark and are left out."))
    if any(score.skipped for score in scores):
        canvas.paragraph(skipped_note())
    if any(score.not_needed and not score.counts for score in scores):
        canvas.paragraph(not_needed_note())
