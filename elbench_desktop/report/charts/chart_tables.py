"""The figures of each kind of chart, as a table."""

from collections.abc import Sequence

from elbench_desktop.core.figures import Curves, Difference, Grid, ModelScores, Score
from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.canvas import Target
from elbench_desktop.report.charts.chart import ChartTable, Row
from elbench_desktop.report.charts.heatmap import gap_target, gap_text
from elbench_desktop.report.charts.lines import point_target
from elbench_desktop.report.charts.scatter import Measure
from elbench_desktop.report.phrases import counts_text, interval_text, score_text
from elbench_desktop.stats.wording import model_label


def models_table(models: Sequence[ModelScores], measure: Measure | None = None) -> ChartTable:
    extra = [measure] if measure else []
    return ChartTable(
        (tr("Model"), *(one.title for one in extra), *_score_headings()),
        tuple(
            Row(
                (model_label(m), *(one.words(m) for one in extra), *_score_cells(m.overall)),
                Target(m.id),
            )
            for m in models
        ),
    )


def curves_table(curves: Curves) -> ChartTable:
    return ChartTable(
        (tr("Model"), curves.axis_title, *_score_headings()),
        tuple(
            Row((series.name, label, *_score_cells(score)), point_target(curves, series, at))
            for series in curves.series
            for at, (label, score) in enumerate(zip(curves.labels, series.scores, strict=True))
        ),
    )


def grids_table(grids: Sequence[Grid]) -> ChartTable:
    """Several grids must share their axes."""
    several = len(grids) > 1
    headings = (grids[0].row_title, grids[0].column_title, *_score_headings())
    rows = []
    for grid in grids:
        for (row, column), cell in sorted(grid.cells.items()):
            cells = (grid.rows[row], grid.columns[column], *_score_cells(cell.score))
            target = Target(grid_ids=(grid.id,), place=(row, column))
            rows.append(Row((grid.title, *cells) if several else cells, target))
    return ChartTable((tr("Heatmap"), *headings) if several else headings, tuple(rows))


def difference_table(gaps: Difference) -> ChartTable:
    return ChartTable(
        (gaps.row_title, gaps.column_title, tr("Difference, in points")),
        tuple(
            Row((down, across, gap_text(gaps.gaps[row][column])), gap_target(gaps, row, column))
            for row, down in enumerate(gaps.rows)
            for column, across in enumerate(gaps.columns)
        ),
    )


def _score_headings() -> tuple[str, ...]:
    return tr("Score"), tr("How sure"), tr("Answers")


def _score_cells(score: Score) -> tuple[str, ...]:
    return score_text(score), interval_text(score), counts_text(score)
