"""One answer as a page of rich text: its mark, the conversation and what it took."""

from collections.abc import Iterator

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import in_a_list, tr, tr_count
from elbench_desktop.core.marks import Grade, Transcript, Turn
from elbench_desktop.core.reviews import Review
from elbench_desktop.core.rubrics import criterion_label
from elbench_desktop.core.runs import Attempt, Plan, Results, Usage
from elbench_desktop.report.phrases import money_text
from elbench_desktop.ui.results.answer_words import mark_text, model_name, place_of
from elbench_desktop.ui.results.blocks import LINE, NOTE, box, heading, key_html, mark_colour, muted
from elbench_desktop.ui.results.conversation import conversation, is_lesson
from elbench_desktop.ui.results.markup import Look, Page, Typesetter, plain
from elbench_desktop.ui.results.needle_notes import needle_titles, task_note, text_size


def answer_page(
    results: Results,
    attempt: Attempt,
    transcript: Transcript | None,
    look: Look,
    unfolded: frozenset[int] = frozenset(),
    draw_formulas: bool = True,
) -> Page:
    plan, setter = results.plan, Typesetter(look, draw_formulas)
    item, outcome = plan.items[attempt.position], results.outcomes.get(attempt)
    transcript = transcript or Transcript((Turn("user", item.prompt),))
    model, size = model_name(plan, attempt.model_id), text_size(item, plan.parts[item.part])
    blocks = [
        f"<p><b>{plain(model, LINE)}</b></p>",
        muted(place_of(plan, attempt)),
        *([muted(size)] if size else []),
        _mark(item, outcome.grade if outcome else None, transcript, setter),
    ]
    if review := results.reviews.get(attempt):
        blocks += _review(review)
    if outcome and outcome.usage.reused:
        note = tr(
            "Reused from an earlier run that asked exactly this, and not paid for again. "
            "For a new answer, choose “Run again, afresh” in the Activity panel."
        )
        blocks.append(muted(note))
    original = review.original if review else outcome.grade if outcome else None
    judgement = list(_judgement(plan, original, setter)) if original else []
    said = [
        *conversation(item, transcript, model, unfolded, setter),
        *_excerpts(item, transcript, look),
    ]
    # A lesson runs to many screens, which would bury its marks.
    blocks += judgement + said if is_lesson(item) else said + judgement
    if outcome:
        blocks += [heading(tr("Time and cost")), muted(_usage(outcome.usage))]
    return setter.page(blocks)


def _review(review: Review) -> Iterator[str]:
    if review.override:
        mark = mark_text(review.original)
        yield muted(tr("You set this mark by hand. The original: {mark}", mark=mark))
        if review.original.reason and not review.original.judges:
            yield muted(review.original.reason)
    if review.blind:
        yield muted(tr("Marking blind, you gave: {mark}", mark=mark_text(review.blind.grade)))


def _mark(item: Item, grade: Grade | None, transcript: Transcript, setter: Typesetter) -> str:
    colour = mark_colour(grade, setter.look)
    if grade is None:
        return box(plain(tr("This answer has no mark yet.")), colour)
    if grade.details.get("skipped"):
        headline = tr("Skipped")
        notes = [grade.reason, tr("It was never sent, so it cost nothing and has no mark.")]
    elif grade.score is None:
        headline = tr("No mark: {status}", status=grade.status.label)
        notes = [grade.reason or transcript.problem, tr("It counts as neither right nor wrong.")]
    else:
        headline = mark_text(grade)
        notes = [] if grade.judges else [grade.reason]
        notes.append(task_note(item, grade))
    lines = [f'<p style="font-size: large"><b>{plain(headline)}</b></p>']
    for label, text in ((tr("Key:"), item.reference), (tr("Read as:"), grade.read_as)):
        if text:
            lines.append(f"<p><b>{plain(label)}</b> {key_html(text, item, setter)}</p>")
    lines += [f"<p>{plain(note, NOTE)}</p>" for note in notes if note]
    return box("".join(lines), colour)


def _excerpts(item: Item, transcript: Transcript, look: Look) -> Iterator[str]:
    excerpts = transcript.facts.get("excerpts", ())
    for title, excerpt in zip(needle_titles(item, len(excerpts)), excerpts, strict=True):
        before, needle, after = (plain(excerpt[k], NOTE) for k in ("before", "needle", "after"))
        yield heading(title)
        yield box(f'…{before}<span class="needle">{needle}</span>{after}…', look.question)


def _judgement(plan: Plan, grade: Grade, setter: Typesetter) -> Iterator[str]:
    if not grade.judges or grade.score is None:
        return
    judges = in_a_list(model_name(plan, judge) for judge in grade.judges)
    yield heading(tr("Marked by {judges}", judges=judges))
    for check in sorted(grade.rules, key=lambda check: not check.broken):
        finding = f"<b>{plain(check.label)}</b>" if check.broken else plain(check.label)
        yield f"<p>{finding}<br>{plain(check.reason)}</p>"
    if grade.criteria:
        yield '<table width="100%" cellspacing="0" cellpadding="2">'
        for criterion in grade.criteria:
            mark = tr(
                "{mark} of {most}",
                mark=f"{round(criterion.mark, 1):g}",
                most=f"{criterion.out_of:g}",
            )
            yield (
                f"<tr><td>{plain(criterion_label(criterion.name), LINE)}</td>"
                f'<td align="right" style="white-space: nowrap"><b>{plain(mark)}</b></td></tr>'
            )
        yield "</table>"
    yield setter.markdown(grade.reason)


def _usage(usage: Usage) -> str:
    if usage.pasted:
        return tr("Collected by hand")
    parts = [
        tr("{seconds} seconds", seconds=f"{usage.latency_ms / 1000:.1f}"),
        money_text(usage.cost_usd),
        tr(
            "{read} tokens read, {written} written",
            read=f"{usage.input_tokens:,}",
            written=f"{usage.output_tokens:,}",
        ),
    ]
    if usage.saved_usd:
        parts.append(tr("{money} saved by reuse", money=money_text(usage.saved_usd)))
    if usage.retries:
        parts.append(tr_count("asked again once", "asked again {count} times", usage.retries))
    if usage.served_by:
        parts.append(tr("version {name}", name=usage.served_by))
    return " · ".join(parts)
