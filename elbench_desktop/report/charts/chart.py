"""A chart that is drawn only when someone looks at it, with its figures as a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from elbench_desktop.core.language import in_clauses, tr, tr_count
from elbench_desktop.report.charts.canvas import Canvas, Target

_MOST_SPOKEN = 24  # rows


class Row(NamedTuple):
    cells: tuple[str, ...]
    target: Target


class ChartTable(NamedTuple):
    headings: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Chart:
    id: str  # a heatmap's is that of its Grid
    title: str
    draw: Callable[[], Canvas]
    tabulate: Callable[[], ChartTable]

    @cached_property
    def canvas(self) -> Canvas:
        return self.draw()

    @cached_property
    def table(self) -> ChartTable:
        return self.tabulate()

    @cached_property
    def description(self) -> str:
        """For someone who cannot see the chart."""
        headings, rows = self.table
        sentences = [self.title]
        for row in rows[:_MOST_SPOKEN]:
            pairs = zip(headings, row.cells, strict=True)
            sentences.append(in_clauses(f"{heading}: {cell}" for heading, cell in pairs if cell))
        if rest := len(rows[_MOST_SPOKEN:]):
            sentences.append(tr_count("And one more figure", "And {count} more figures", rest))
        return " ".join(tr("{names}.", names=sentence) for sentence in sentences)

    @cached_property
    def svg(self) -> str:
        return self.canvas.svg(self.description)
