"""What the tabs show of one snapshot."""

from functools import cached_property
from typing import TYPE_CHECKING

from elbench_desktop.core.figures import Grid, Summary
from elbench_desktop.core.runs import Results

if TYPE_CHECKING:
    from elbench_desktop.report.content import Table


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
    def tables(self) -> "tuple[Table, ...]":
        from elbench_desktop.report.breakdown import breakdown_tables
        from elbench_desktop.stats.breakdown import break_down

        return breakdown_tables(self.summary, break_down(self.results))
