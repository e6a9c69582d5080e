"""The report: one HTML file that works offline and asks the network for nothing."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

from elbench_desktop import __version__
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.report import phrases
from elbench_desktop.report.answer_table import answer_table
from elbench_desktop.report.charts.catalogue import charts
from elbench_desktop.report.doubts import doubts_table
from elbench_desktop.report.long_text import long_text_tables
from elbench_desktop.report.method import method
from elbench_desktop.report.records import to_json
from elbench_desktop.report.tables import tables
from elbench_desktop.stats.breakdown import break_down
from elbench_desktop.stats.grids import grids
from elbench_desktop.stats.long_text import long_text
from elbench_desktop.stats.summary import summarise
from elbench_desktop.stats.weights import asked_parts, by_module


def page(results: Results, transcripts: Mapping[Attempt, Transcript]) -> str:
    from jinja2 import Environment, StrictUndefined

    summary = summarise(results)
    parts = asked_parts(results.plan)
    script = _resource("report.js")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(_resource("report.html")).render(
        tr=tr,
        phrases=phrases,
        version=__version__,
        info=results.info,
        method=method(results),
        summary=summary,
        modules=list(by_module(parts)),
        tables=tables(summary, break_down(results)),
        long_tables=list(long_text_tables(summary, long_text(results), results.plan.parts)),
        doubts=doubts_table(results.plan, summary.doubts),
        scored=not all(part.searched for part in parts),
        notes=results.plan.all_notes,
        has_harmful=any(part.harmful for part in parts),
        charts=charts(results, summary, grids(results)),
        style=_resource("report.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        # With no "<" left in it, no text can close the element that holds the data.
        data=to_json(answer_table(results, summary, transcripts)).replace("<", "\\u003c"),
    )


def _resource(name: str) -> str:
    return shipped("resources", "report", name).read_text(encoding="utf-8")
