"""Every chart of a run."""

from collections.abc import Sequence
from typing import NamedTuple

from elbench_desktop.core.figures import Grid, Summary
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.report.charts.heatmap import difference_map, heatmap
from elbench_desktop.report.charts.leaderboard import leaderboard
from elbench_desktop.report.charts.lines import lines
from elbench_desktop.report.charts.radar import FEWEST_SPOKES, radar
from elbench_desktop.stats.long_text import long_text


class Chart(NamedTuple):
    id: str  # a heatmap's is that of its Grid
    title: str
    svg: str


def charts(results: Results, summary: Summary, grids: Sequence[Grid]) -> tuple[Chart, ...]:
    """The leaderboard, a heatmap for each grid, then the other charts of long texts."""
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
    figures = long_text(results)
    tasks = [figures.by_task] if figures.by_task else []
    title = tr("Overall scores")
    return (
        Chart("leaderboard", title, leaderboard(summary.models, title, subtitle)),
        *(Chart(grid.id, grid.title, heatmap(grid, subtitle)) for grid in grids),
        *(Chart(d.id, d.title, difference_map(d, subtitle)) for d in figures.differences),
        *(Chart(c.id, c.title, lines(c, subtitle)) for c in figures.by_length + figures.by_depth),
        *(
            Chart(c.id, c.title, radar(c, subtitle))
            for c in tasks
            if len(c.labels) >= FEWEST_SPOKES
        ),
    )
