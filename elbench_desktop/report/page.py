"""The memo and the report as HTML: one file each, which asks the network for nothing."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

from elbench_desktop.core.language import language_tag, tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Results
from elbench_desktop.report.answer_table import answer_table
from elbench_desktop.report.answers import Transcripts
from elbench_desktop.report.content import Document, Table
from elbench_desktop.report.full_report import full_report
from elbench_desktop.report.memo import memo
from elbench_desktop.report.records import Record, to_json
from elbench_desktop.stats.summary import summarise

_DETAILED_TABLES = ("task", "dimension", "scene", "published:", "lengths:", "by-depth:", "doubts")
_ROWS_AT_ONCE = 200


def page(results: Results, transcripts: Transcripts) -> Iterator[str]:
    """In pieces: made as one text, a large report would fill memory and hold up the window."""
    summary = summarise(results)
    answers = answer_table(results, summary, transcripts)
    return _render(
        "report",
        full_report(results, summary),
        answers=answers,
        has_harmful=any(part.harmful for part in results.plan.parts.values()),
        # With no "<" left in it, no text can close the element that holds the data.
        data=(piece.replace("<", "\\u003c") for piece in _json_pieces(answers)),
    )


def memo_page(results: Results, use: PupilUse) -> str:
    return "".join(_render("memo", memo(results, summarise(results), use), answers=None))


def _json_pieces(record: Record) -> Iterator[str]:
    for number, (key, value) in enumerate(record.items()):
        yield f"{', ' if number else '{'}{to_json(key)}: "
        if isinstance(value, Iterator):
            yield "["
            separator = ""
            while rows := list(islice(value, _ROWS_AT_ONCE)):
                yield separator + to_json(rows)[1:-1]
                separator = ", "
            yield "]"
        else:
            yield to_json(value)
    yield "}"


def _render(name: str, document: Document, **values: object) -> Iterator[str]:
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    environment = Environment(
        loader=FunctionLoader(_resource),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = _resource(f"{name}.js")
    return environment.get_template("document.html").generate(
        name=name,
        document=document,
        language=language_tag(),
        tr=tr,
        kind_of=lambda block: type(block).__name__,
        starts_closed=_starts_closed,
        style=_resource("document.css") + _resource(f"{name}.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        **values,
    )


def _starts_closed(table: Table) -> bool:
    return table.id.startswith(_DETAILED_TABLES)


def _resource(name: str) -> str:
    return shipped("resources", "report", name).read_text(encoding="utf-8")
