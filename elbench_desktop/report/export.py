"""Writing a run to a file or folder. A failure leaves whatever was there untouched."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.figures import Grid, Summary
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Results
from elbench_desktop.report.answers import Transcripts, answers
from elbench_desktop.report.charts.catalogue import charts
from elbench_desktop.report.charts.png import to_png
from elbench_desktop.report.full_report import full_report
from elbench_desktop.report.memo import memo as memo_content
from elbench_desktop.report.outputs import write_outputs
from elbench_desktop.report.page import memo_page, page
from elbench_desktop.report.pdf.pages import memo_pdf, report_pdf
from elbench_desktop.report.records import encoded, line, summary_record, to_json
from elbench_desktop.report.sheets import write_answers_csv, write_results_workbook
from elbench_desktop.stats.breakdown import break_down
from elbench_desktop.stats.grids import depths_id, grids
from elbench_desktop.stats.summary import summarise
from elbench_desktop.stats.wording import model_label

MEMO_FORMATS = ("pdf", "html")
CHART_FORMATS = ("png", "svg")
FORMATS = (*MEMO_FORMATS, "xlsx", "csv", "json", "jsonl", *CHART_FORMATS, "outputs")


def export(
    results: Results,
    transcripts: Transcripts,
    format: str,
    path: Path,
    chart: str | None = None,
    *,
    model: str | None = None,
    memo: PupilUse | None = None,
) -> None:
    """`chart` is an id; by default, the first heatmap.

    With `model`, the heatmap is that model's alone. With `memo`, the memo replaces the report.
    """
    allowed = MEMO_FORMATS if memo else CHART_FORMATS if chart or model else FORMATS
    if format not in allowed:
        raise InputError(
            tr(
                "This cannot be exported as “{format}”. Choose one of: {formats}.",
                format=format,
                formats=in_a_list(allowed),
            )
        )
    match format:
        case "outputs":
            write_outputs(results, transcripts, path)
        case "xlsx":
            write_results_workbook(results, summarise(results), transcripts, path)
        case "csv":
            write_answers_csv(results, summarise(results), transcripts, path)
        case "png" | "svg":
            svg = _chart_svg(results, chart, model)
            _write(path, [to_png(svg) if format == "png" else line(svg)])
        case "html" if memo:
            _write(path, [line(memo_page(results, memo))])
        case "html":
            _write(path, map(encoded, chain(page(results, transcripts), "\n")))
        case "pdf" if memo:
            _write(path, [memo_pdf(memo_content(results, summarise(results), memo))])
        case "pdf":
            _write(path, [report_pdf(full_report(results, summarise(results)))])
        case "json":
            record = summary_record(results, summarise(results), break_down(results))
            _write(path, [line(to_json(record, indent=2))])
        case "jsonl":
            every = answers(results, summarise(results), transcripts)
            _write(path, (line(to_json(answer.record)) for answer in every))


def chart_titles(results: Results) -> dict[str, str]:
    return {chart.id: chart.title for chart in charts(results, summarise(results), grids(results))}


def _write(path: Path, content: Iterable[bytes]) -> None:
    with replacing(path) as file:
        file.writelines(content)


def _chart_svg(results: Results, chart_id: str | None, model_id: str | None) -> str:
    summary = summarise(results)
    heatmaps = _own_grids(results, summary, model_id) if model_id else grids(results)
    drawn = {chart.id: chart.svg for chart in charts(results, summary, heatmaps)}
    if model_id:
        drawn = {grid.id: drawn[grid.id] for grid in heatmaps}
    if chart_id is None:
        chart_id = heatmaps[0].id if heatmaps else next(iter(drawn), "")
    if chart_id not in drawn:
        raise InputError(
            tr(
                "This run has no chart called “{chart}”. Choose one of: {charts}.",
                chart=chart_id,
                charts=in_a_list(drawn),
            )
        )
    return drawn[chart_id]


def _own_grids(results: Results, summary: Summary, model_id: str) -> tuple[Grid, ...]:
    labels = {model.id: model_label(model) for model in summary.models}
    if model_id not in labels:
        raise InputError(
            tr(
                "This run has no model called “{model}”. Choose one of: {models}.",
                model=model_id,
                models=in_a_list(labels),
            )
        )
    label, own = labels[model_id], []
    depths = {depths_id(part_id, model_id) for part_id in results.plan.parts}
    for grid in grids(results):
        if grid.id in depths:
            own.append(grid)
        elif label in grid.rows:
            row = grid.rows.index(label)
            cells = {(0, at): cell for (down, at), cell in grid.cells.items() if down == row}
            own.append(replace(grid, rows=(label,), cells=cells))
    return tuple(own)
