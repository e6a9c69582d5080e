"""Writing a run to a file or folder. A failure leaves whatever was there untouched."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.report.charts.catalogue import charts
from elbench_desktop.report.charts.png import to_png
from elbench_desktop.report.outputs import write_outputs
from elbench_desktop.report.page import page
from elbench_desktop.report.records import answer_records, line, summary_record, to_json
from elbench_desktop.stats.breakdown import break_down
from elbench_desktop.stats.grids import grids
from elbench_desktop.stats.summary import summarise

FORMATS = ("json", "jsonl", "html", "png", "svg", "outputs")

Transcripts = Callable[[], Mapping[Attempt, Transcript]]


def export(
    results: Results, transcripts: Transcripts, format: str, path: Path, chart: str | None = None
) -> None:
    """`transcripts` is called only if needed. `chart` is an id; by default, the first heatmap."""
    if format == "outputs":
        write_outputs(results, transcripts(), path)
        return
    content = _content(results, transcripts, format, chart)
    with replacing(path) as file:
        file.writelines(content)


def _content(
    results: Results, transcripts: Transcripts, format: str, chart: str | None
) -> Iterable[bytes]:
    match format:
        case "json":
            record = summary_record(results, summarise(results), break_down(results))
            return [line(to_json(record, indent=2))]
        case "jsonl":
            rows = answer_records(results, summarise(results), transcripts())
            return (line(to_json(row)) for row in rows)
        case "html":
            return [line(page(results, transcripts()))]
        case "png":
            return [to_png(_chart_svg(results, chart))]
        case "svg":
            return [line(_chart_svg(results, chart))]
    raise InputError(
        tr(
            "“{format}” is not a format that can be exported. Choose one of: {formats}.",
            format=format,
            formats=", ".join(FORMATS),
        )
    )


def _chart_svg(results: Results, chart_id: str | None) -> str:
    heatmaps = grids(results)
    drawn = {chart.id: chart.svg for chart in charts(results, summarise(results), heatmaps)}
    if chart_id is None:
        chart_id = heatmaps[0].id if heatmaps else next(iter(drawn))
    if chart_id not in drawn:
        raise InputError(
            tr(
                "This run has no chart called “{chart}”. Choose one of: {charts}.",
                chart=chart_id,
                charts=", ".join(drawn),
            )
        )
    return drawn[chart_id]
