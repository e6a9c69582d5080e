"""Every chart of a run. Listing them draws nothing."""

from collections.abc import Iterator, Sequence
from functools import partial

from elbench_desktop.core.figures import Cover, Curves, Difference, Grid, Series, Summary
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.report.charts.chart import Chart
from elbench_desktop.report.charts.chart_tables import (
    curves_table,
    difference_table,
    grids_table,
    models_table,
)
from elbench_desktop.report.charts.heatmap import difference_map, heatmaps
from elbench_desktop.report.charts.leaderboard import leaderboard
from elbench_desktop.report.charts.lines import lines
from elbench_desktop.report.charts.radar import FEWEST_SPOKES, radar
from elbench_desktop.report.charts.scatter import cost, scatter, speed
from elbench_desktop.stats.haystack.long_text import long_text
from elbench_desktop.stats.weights import asked_parts, by_module
from elbench_desktop.stats.wording import model_label


def charts(results: Results, summary: Summary, grids: Sequence[Grid]) -> tuple[Chart, ...]:
    """The leaderboard and the other overall charts, the heatmaps, then those of long texts."""
    return (
        *overall_charts(results, summary),
        *(grids_chart(results, grid.id, grid.title, [grid]) for grid in grids),
        *long_charts(results),
    )


def overall_charts(results: Results, summary: Summary) -> Iterator[Chart]:
    models, subtitle, title = summary.models, _subtitle(results), tr("Overall scores")
    draw = partial(leaderboard, models, title, subtitle)
    yield Chart("leaderboard", title, draw, partial(models_table, models))
    numbers = {model.id: n for n, model in enumerate(results.plan.experiment.models)}
    modules = by_module(asked_parts(results.plan))
    if len(modules) >= FEWEST_SPOKES:
        curves = Curves(
            id="radar",
            title=tr("Radar of modules"),
            axis_title=tr("Module"),
            labels=tuple(tr_title(module.title) for module in modules),
            covers=tuple(Cover(tuple(part.id for part in own)) for own in modules.values()),
            series=tuple(
                Series(
                    model_id=model.id,
                    name=model_label(model),
                    scores=tuple(model.modules[module.id] for module in modules),
                )
                for model in sorted(models, key=lambda model: numbers[model.id])
            ),
        )
        yield _radar_chart(curves, subtitle)
    for chart_id, title, measure in (
        ("cost", tr("Score against cost"), cost()),
        ("speed", tr("Score against speed"), speed()),
    ):
        plot = partial(scatter, models, numbers, measure, title, subtitle)
        yield Chart(chart_id, title, plot, partial(models_table, models, measure))


def grids_chart(results: Results, chart_id: str, title: str, grids: Sequence[Grid]) -> Chart:
    """Several grids must share their axes."""
    draw = partial(heatmaps, grids, title, _subtitle(results))
    return Chart(chart_id, title, draw, partial(grids_table, grids))


def difference_chart(results: Results, gaps: Difference) -> Chart:
    draw = partial(difference_map, gaps, _subtitle(results))
    return Chart(gaps.id, gaps.title, draw, partial(difference_table, gaps))


def long_charts(results: Results) -> Iterator[Chart]:
    figures, subtitle = long_text(results), _subtitle(results)
    for one in figures.by_length + figures.by_depth:
        yield Chart(one.id, one.title, partial(lines, one, subtitle), partial(curves_table, one))
    if figures.by_task and len(figures.by_task.labels) >= FEWEST_SPOKES:
        yield _radar_chart(figures.by_task, subtitle)
    for gaps in figures.differences:
        yield difference_chart(results, gaps)


def _radar_chart(curves: Curves, subtitle: str) -> Chart:
    draw = partial(radar, curves, subtitle)
    return Chart(curves.id, curves.title, draw, partial(curves_table, curves))


def _subtitle(results: Results) -> str:
    info = results.info
    if info.state is RunState.FINISHED:
        return info.name
    return tr(
        "{name} ({state}: {done:,} of {total:,} answers so far)",
        name=info.name,
        state=info.state.label,
        done=info.done,
        total=info.total,
    )
