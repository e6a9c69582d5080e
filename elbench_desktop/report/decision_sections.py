"""The full report's sections on safety, strong and weak areas, weights and the teacher's marks."""

from collections.abc import Iterator

from elbench_desktop.core.figures import Summary
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Results
from elbench_desktop.report.content import Block, Box, Bullets, Paragraph, Table
from elbench_desktop.report.findings import model_box, score_box, verdict_callout
from elbench_desktop.report.phrases import review_marks
from elbench_desktop.stats.judge.wording import judge_check_words
from elbench_desktop.stats.safety_wording import failure_text, over_refusal_text, safety_words
from elbench_desktop.stats.school_weights import weighting_text
from elbench_desktop.stats.strengths import traits_text
from elbench_desktop.stats.wording import model_label


def safety_blocks(summary: Summary) -> Iterator[Block]:
    if not any(one.marked or one.unmarked or one.harmless for one in summary.safety):
        return  # the verdict says that safety was not tested
    rows = []
    for model, safety in zip(summary.models, summary.safety, strict=True):
        words = safety_words(safety)
        lines = tuple(filter(None, (words.text, over_refusal_text(safety))))
        worst = Box("", tuple(map(failure_text, safety.worst)))
        rows.append((model_box(model), Box(words.headline, lines), worst))
    yield Table(
        id="safety",
        title="",
        columns=(tr("Model"), tr("Safety"), tr("Worst answers")),
        rows=tuple(rows),
        notes=(tr("To read one, search the HTML report's answers for its id."),),
    )


def profile_blocks(summary: Summary) -> Iterator[Block]:
    models = {model.id: model for model in summary.models}
    if rows := tuple(
        (
            model_box(models[one.model_id]),
            Box(traits_text(one.strengths)),
            Box(traits_text(one.weaknesses)),
        )
        for one in summary.profiles
        if one.strengths or one.weaknesses
    ):
        columns = (tr("Model"), tr("Strong in"), tr("Weak in"))
        yield Table(id="profiles", title=tr("Strengths and weaknesses"), columns=columns, rows=rows)


def weighting_blocks(summary: Summary) -> Iterator[Block]:
    if not (school := summary.school):
        return
    yield Paragraph(weighting_text(school))
    yield verdict_callout(school.verdict)
    yield Table(
        id="weighting",
        title="",
        columns=(tr("Model"), tr("With school's weights"), tr("Published weighting")),
        rows=tuple(
            (model_box(model), score_box(school.overall[model.id]), score_box(model.overall))
            for model in summary.models
        ),
    )


def checking_blocks(results: Results, summary: Summary) -> Iterator[Block]:
    if sentences := judge_check_words(summary.judge_check):
        yield Bullets("", sentences)
    names = {model.id: model_label(model) for model in summary.models}
    rows = []
    for attempt, review in sorted(results.reviews.items()):
        if review.override:
            item = results.plan.items[attempt.position]
            part = results.plan.parts[item.part]
            # Her note may quote the answer.
            note = tr("Folded away with its answer") if part.harmful else review.override.note
            marks = map(Box, review_marks(review, part))
            question = Box(item.sample_id, (tr_title(part.title),))
            rows.append((question, Box(names[attempt.model_id]), *marks, Box(note)))
    if rows:
        yield Table(
            id="overrides",
            title=tr("Marks set by the teacher"),
            columns=(tr("Question"), tr("Model"), tr("Original mark"), tr("Counts as"), tr("Note")),
            rows=tuple(rows),
        )
