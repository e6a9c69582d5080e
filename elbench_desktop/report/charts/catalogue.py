"""Every chart of a run."""

from collections.abc import Sequence
from typing import NamedTuple

from elbench_desktop.core.figures import Grid, Summary
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.report.charts.heatmap import heatmap
from elbench_desktop.report.charts.leaderboard import leaderboard


class Chart(NamedTuple):
    id: str  # a heatmap's is that of its Grid
    title: str
    svg: str


def charts(results: Results, summary: Summary, grids: Sequence[Grid]) -> tuple[Chart, ...]:
    """The leaderboard, then a heatmap for each grid."""
    info = results.info
    subtitle = info.name
    if info.state is not RunState.FINISHED:
        subtitle = tr(
            "{name} ({state}: {done:,} of {total:,} answers so far)",
            name=info.name,
            state=info.state.label,
            done=info.done,
            total=info.total,
        )
    title = tr("Overall scores")
    return (
        Chart("leaderboard", title, leaderboard(summary.models, title, subtitle)),
        *(Chart(grid.id, grid.title, heatmap(grid, subtitle)) for grid in grids),
    )
