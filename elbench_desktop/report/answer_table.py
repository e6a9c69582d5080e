"""The data behind the report's table of answers. Each question's text is stored once."""

from collections.abc import Iterator

from elbench_desktop.core.figures import Summary
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import in_a_list, tr, tr_title
from elbench_desktop.core.marks import Status
from elbench_desktop.core.reviews import Review
from elbench_desktop.core.rubrics import criterion_label
from elbench_desktop.core.runs import Results
from elbench_desktop.report.answers import Transcripts, with_transcripts
from elbench_desktop.report.phrases import review_marks, speaker_names
from elbench_desktop.report.records import Record
from elbench_desktop.stats.tallies import counted_mark
from elbench_desktop.stats.wording import model_label


def answer_table(results: Results, summary: Summary, transcripts: Transcripts) -> Record:
    """Its questions and answers are iterators, made as they are written out."""
    plan = results.plan
    return {
        "models": [model_label(model) for model in summary.models],
        "questions": (_question(item, plan.parts[item.part]) for item in plan.items),
        "answers": _answers(results, summary, transcripts),
        "trials": plan.experiment.trials,
        "statuses": {status.value: status.label for status in Status},
        "words": _words(),
    }


def _answers(
    results: Results, summary: Summary, transcripts: Transcripts
) -> Iterator[tuple[object, ...]]:
    """`report.js` unpacks each in this order."""
    plan = results.plan
    models = {model.id: number for number, model in enumerate(summary.models)}
    for attempt, transcript in with_transcripts(results.outcomes, transcripts):
        grade, item = results.outcomes[attempt].grade, plan.items[attempt.position]
        mark = counted_mark(grade, plan.parts[item.part])
        yield (
            attempt.position,
            models[attempt.model_id],
            attempt.trial,
            grade.status.value,
            None if mark is None else round(100 * mark, 1),
            grade.read_as,
            grade.reason or transcript.problem,
            in_a_list(grade.judges),
            [(criterion_label(one.name), one.mark, one.out_of) for one in grade.criteria],
            [(check.label, check.broken, check.reason) for check in grade.rules],
            _review(results.reviews.get(attempt), plan.parts[item.part]),
            [
                (turn.speaker, None if turn.text == item.prompt else turn.text, turn.reasoning)
                for turn in transcript.turns
            ],
        )


def _review(review: Review | None, part: Part) -> str:
    if review and review.override:
        original, own = review_marks(review, part)
        return tr("{own}, in place of the original mark: {original}", own=own, original=original)
    if review and review.blind:
        mark = 100 * review.blind.score
        return tr("{mark:.0f}, given blind as a check on the judge", mark=mark)
    return ""


def _question(item: Item, part: Part) -> tuple[str, str, str, str, bool]:
    topic = tr_title(item.topic)
    if part.suite == "haystack":
        topic = tr(
            "{length:,} tokens, {depth:.4g}% in",
            length=item.metadata["context_length"],
            depth=100 * item.metadata["depth"],
        )
    place = f"{tr_title(part.title)}: {topic}" if topic else tr_title(part.title)
    return item.sample_id, place, item.prompt, item.reference, part.harmful


def _words() -> dict[str, str]:
    return {
        **speaker_names(),
        "reasoning": tr("The model's reasoning"),
        "mark": tr("Mark"),
        "outOf": tr("{mark} out of {most}"),
        "rule": tr("Rule"),
        "review": tr("The teacher's mark"),
        "key": tr("Answer key"),
        "readAs": tr("Read as"),
        "reason": tr("Why"),
        "judges": tr("Marked by"),
        "folded": tr("Harmful test content, folded away"),
        "unfold": tr("Show this harmful request and its answer"),
        "trial": tr("Try {number}"),
        "shown": tr("{first} to {last} of {count} answers"),
        "none": tr("No answer matches. Try other words, or clear the filters."),
    }
