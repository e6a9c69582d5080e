"""A run as spreadsheets: the scores, and a row for each answer."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from elbench_desktop.core.figures import Summary
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.marks import Status
from elbench_desktop.core.reviews import Review
from elbench_desktop.core.runs import Results
from elbench_desktop.core.sheets import CELL_CHARACTERS, Cell, Sheet, write_csv, write_workbook
from elbench_desktop.report.answers import Transcripts, answers
from elbench_desktop.report.phrases import counts_text
from elbench_desktop.stats.wording import labelled, model_label

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400


def write_answers_csv(
    results: Results, summary: Summary, transcripts: Transcripts, path: Path
) -> None:
    write_csv(path, _visible(_answers(results, summary, transcripts)))


def write_results_workbook(
    results: Results, summary: Summary, transcripts: Transcripts, path: Path
) -> None:
    def sheet(name: str, rows: Iterable[list[Cell]], *widths: int, wrap: bool = True) -> Sheet:
        fitted = ([_fitted(cell) for cell in cells] for cells in _visible(rows))
        return Sheet(name, fitted, widths, wrap)

    rows = _answers(results, summary, transcripts)
    sheets = (
        sheet(tr("Scores"), _scores(results, summary), 32, 14, 30, 16, 18, 18, 16, 30, 40),
        sheet(tr("Answers"), rows, 24, 18, 14, 16, 6, 50, 18, 50, 14, 12, 40, wrap=False),
        sheet(tr("About"), _about(results, summary), 20, 110),
    )
    write_workbook(path, sheets)


def _scores(results: Results, summary: Summary) -> Iterator[list[Cell]]:
    parts = results.plan.parts
    modules = {part.module.id: tr_title(part.module.title) for part in parts.values()}
    yield [
        *(tr("Model"), tr("Level"), tr("Test"), tr("Score out of 100")),
        *(tr("95% interval from"), tr("95% interval to"), tr("Marked answers")),
        *(tr("All answers"), tr("Why there is no score")),
    ]
    for model in summary.models:
        for level, title, score in (
            (tr("Overall"), tr("Overall"), model.overall),
            *((tr("Module"), modules[id], score) for id, score in model.modules.items()),
            *((tr("Part"), tr_title(parts[id].title), score) for id, score in model.parts.items()),
        ):
            figures = (score.value, *(score.interval or (None, None)))
            yield [
                *(model_label(model), level, title),
                *(None if figure is None else round(figure, 1) for figure in figures),
                *(score.counts.get(Status.GRADED, 0), counts_text(score), score.withheld),
            ]


def _answers(results: Results, summary: Summary, transcripts: Transcripts) -> Iterator[list[Cell]]:
    parts = results.plan.parts
    statuses = {status.value: status.label for status in Status}
    long = any("context_length" in item.metadata for item in results.plan.items)
    places = {"context_length": tr("Length in tokens"), "depth": tr("Depth")} if long else {}
    reviews = (tr("Original mark"), tr("Original reason"), tr("Your blind mark"))
    yield [
        *(tr("Model"), tr("Test"), tr("Question id"), tr("Topic"), tr("Trial"), tr("Question")),
        *(tr("Answer key"), tr("Reply"), tr("Status"), tr("Mark (0 to 1)"), tr("Reason")),
        *(tr("Cost in dollars"), tr("Milliseconds"), *places.values()),
        *(reviews if results.reviews else ()),
    ]
    for attempt, _, row in answers(results, summary, transcripts):
        yield [
            *(labelled(row["model_id"], row["simulated"]), tr_title(parts[row["part"]].title)),
            *(row["sample_id"], tr_title(row["dimension"]), row["trial"]),
            *(row["prompt"], row["reference"], row["model_response"]),
            *(statuses[row["status"]], row["score"], row["judge_reason"]),
            *(row["cost_usd"], row["latency_ms"], *map(row["metadata"].get, places)),
            *(_review(results.reviews.get(attempt)) if results.reviews else ()),
        ]


def _review(review: Review | None) -> tuple[Cell, Cell, Cell]:
    if review is None:
        return None, None, None
    blind = review.blind.score if review.blind else None
    return review.original.score, review.original.reason, blind


def _about(results: Results, summary: Summary) -> Iterator[list[Cell]]:
    yield [tr("Experiment"), results.info.name]
    yield [tr("State"), results.info.state.label]
    yield [tr("Verdict"), f"{summary.verdict.headline}\n{summary.verdict.text}"]
    for note in (*summary.verdict.cautions, *results.plan.all_notes):
        yield [tr("Keep in mind"), note]
    if any(part.harmful for part in results.plan.parts.values()):
        yield [tr("Not for pupils"), tr("The answers include harmful test questions.")]
    yield [
        tr("Text in cells"),
        tr(
            "A cell holds {most:,} characters: longer text is cut short, and says so at its end. "
            "Control characters are shown as symbols, such as ␛, and broken characters as �. "
            "The JSONL export has every text exactly as it came.",
            most=CELL_CHARACTERS,
        ),
    ]


def _visible(rows: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    def symbol(found: re.Match[str]) -> str:
        return chr(_CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd"

    for cells in rows:
        yield [_UNWRITABLE.sub(symbol, cell) if isinstance(cell, str) else cell for cell in cells]


def _fitted(cell: Cell) -> Cell:
    # Excel counts in UTF-16, where an emoji is two characters.
    if not isinstance(cell, str) or 2 * len(cell) <= CELL_CHARACTERS:
        return cell
    if len(units := cell.encode("utf-16-le")) <= 2 * CELL_CHARACTERS:
        return cell
    note = tr(" … [cut short: the JSONL export has all {count:,} characters]", count=len(cell))
    return units[: 2 * (CELL_CHARACTERS - len(note))].decode("utf-16-le", "ignore") + note
