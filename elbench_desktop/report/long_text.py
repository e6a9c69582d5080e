"""The figures of long-document tests as tables of words, for the report and the command line."""

from collections.abc import Iterator, Mapping

from elbench_desktop.core.figures import Curves, LongText, Score, Summary
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.report.content import Box, Table
from elbench_desktop.report.phrases import blank_text, score_text
from elbench_desktop.stats.haystack.wording import pages_note, reading_words
from elbench_desktop.stats.wording import model_label


def long_text_tables(
    summary: Summary, figures: LongText, parts: Mapping[str, Part]
) -> Iterator[Table]:
    if not summary.reading:
        return
    names = {model.id: model_label(model) for model in summary.models}
    whose = (tr("Model"), tr("Task"))

    def who(model_id: str, part_id: str) -> tuple[Box, Box]:
        return Box(names[model_id]), Box(tr_title(parts[part_id].title))

    words = [(reading, reading_words(reading)) for reading in summary.reading]
    yield Table(
        id="reading",
        title=tr("Reliable reading length"),
        columns=(*whose, tr("Reads reliably")),
        rows=tuple((*who(r.model_id, r.part_id), Box(w.headline, (w.text,))) for r, w in words),
        notes=tuple(filter(None, [pages_note(summary.reading)])),
    )
    for curves in (*filter(None, [figures.by_task]), *figures.by_length, *figures.by_depth):
        yield _along(curves)
    if figures.choices:
        yield Table(
            id="choices",
            title=tr("Which of two conflicting values was given"),
            columns=(*whose, tr("The first"), tr("The last"), tr("Both"), tr("Neither")),
            rows=tuple(
                (*who(c.model_id, c.part_id), *(Box(f"{n:,}") for n in c.counts.values()))
                for c in figures.choices
            ),
        )
    if figures.honesty:
        yield Table(
            id="honesty",
            title=tr("When the fact is there, and when it is not"),
            columns=(*whose, tr("Finds it"), tr("Says it is not there")),
            rows=tuple(
                (*who(h.model_id, h.part_id), _box(h.present), _box(h.absent))
                for h in figures.honesty
            ),
            notes=(tr("Both count equally, so always refusing or always answering earns half."),),
        )


def _along(curves: Curves) -> Table:
    return Table(
        id=curves.id,
        title=curves.title,
        columns=(curves.axis_title, *(series.name for series in curves.series)),
        rows=tuple(
            (Box(label), *(_box(series.scores[at]) for series in curves.series))
            for at, label in enumerate(curves.labels)
        ),
    )


def _box(score: Score) -> Box:
    return Box(score_text(score) if score.counts else blank_text(score), score=score)
