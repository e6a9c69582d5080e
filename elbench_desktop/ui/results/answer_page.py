"""One answer as a page of rich text: its mark, the conversation and what it took."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from PySide6.QtGui import QImage

from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import in_a_list, tr, tr_count
from elbench_desktop.core.marks import Grade, Transcript, Turn
from elbench_desktop.core.reviews import Review
from elbench_desktop.core.rubrics import criterion_label
from elbench_desktop.core.runs import Attempt, Plan, Results, Usage
from elbench_desktop.graders.replies import without_thinking
from elbench_desktop.report.phrases import money_text
from elbench_desktop.ui.results.answer_rows import Mark, mark_of, mark_text, model_name, topic_of
from elbench_desktop.ui.results.markup import Look, Typesetter, plain
from elbench_desktop.ui.results.needle_notes import needle_titles, task_note, text_size

FOLD_SCHEME = "fold"
_LINE = 300  # characters of a name or a label
_NOTE = 2_000


@dataclass(frozen=True)
class Page:
    html: str = field(repr=False)
    images: dict[str, QImage] = field(repr=False)
    has_formulas: bool


def style_sheet(look: Look) -> str:
    return f"""
        p, ul, ol, pre {{ margin-top: 3px; margin-bottom: 3px; }}
        h1, h2, h3, h4, h5, h6 {{ font-size: medium; margin-top: 6px; margin-bottom: 2px; }}
        pre {{ white-space: pre-wrap; }}
        .muted {{ color: {look.muted}; }}
        .speaker {{ color: {look.muted}; font-weight: 600; margin-top: 12px; }}
        .needle {{ background-color: #ffe066; color: #1a1a1a; }}
        table.ruled {{ border-collapse: collapse; }}
        table.ruled td, table.ruled th {{ border: 1px solid {look.muted}; padding: 3px; }}
    """


def answer_page(
    results: Results,
    attempt: Attempt,
    transcript: Transcript | None,
    look: Look,
    unfolded: frozenset[int] = frozenset(),
    draw_formulas: bool = True,
) -> Page:
    """`unfolded` holds the numbers of the turns whose reasoning or instructions are shown."""
    plan, setter = results.plan, Typesetter(look, draw_formulas)
    item, outcome = plan.items[attempt.position], results.outcomes.get(attempt)
    transcript = transcript or Transcript((Turn("user", item.prompt),))
    model = model_name(plan, attempt.model_id)
    blocks = [
        f"<p><b>{plain(model, _LINE)}</b></p>",
        _muted(place_of(plan, attempt)),
        _mark(item, outcome.grade if outcome else None, transcript, look, setter),
    ]
    if review := results.reviews.get(attempt):
        blocks += _review(review)
    if size := text_size(item, plan.parts[item.part]):
        blocks.insert(2, _muted(size))
    if outcome and outcome.usage.reused:
        note = tr(
            "Reused from an earlier run that asked exactly this, and not paid for again. "
            "For a new answer, choose “Run again, afresh” in the Activity panel."
        )
        blocks.append(_muted(note))
    is_lesson = item.solver.needs is Role.STUDENT
    original = review.original if review else outcome.grade if outcome else None
    judgement = list(_judgement(plan, original, setter)) if original else []
    conversation: list[str] = []
    for number, turn in enumerate(transcript.turns):
        if is_lesson and turn.speaker == "system":
            conversation += _folded_instructions(turn, number, number in unfolded, look, setter)
        else:
            conversation += _turn(turn, number, number in unfolded, model, is_lesson, look, setter)
    if transcript.facts.get("reached_turn_limit"):
        conversation.append(_muted(tr("The lesson stopped here, at its limit on turns.")))
    conversation += _excerpts(item, transcript, look)
    # A lesson runs to many screens, which would bury its marks.
    blocks += judgement + conversation if is_lesson else conversation + judgement
    if outcome:
        blocks += [_title(tr("Time and cost")), _muted(_usage(outcome.usage))]
    return Page("".join(blocks), setter.images, setter.formulas_met > 0)


def blind_page(item: Item, transcript: Transcript, look: Look) -> Page:
    """What the judge was given, with no model's name, no reasoning and no mark."""
    setter, is_lesson = Typesetter(look, True), item.solver.needs is Role.STUDENT
    speaker = tr("Tutor") if is_lesson else tr("The answer to mark")
    blocks: list[str] = []
    for number, turn in enumerate(transcript.turns):
        spoken = Turn(turn.speaker, without_thinking(turn.text))
        blocks += _turn(spoken, number, False, speaker, is_lesson, look, setter)
    if notes := item.grader.params.get("guidance"):
        blocks += [_title(tr("Marking notes")), setter.markdown(notes)]
    if item.reference:
        blocks += [_title(tr("Key or model answer")), setter.markdown(item.reference)]
    return Page("".join(blocks), setter.images, setter.formulas_met > 0)


def _review(review: Review) -> Iterator[str]:
    if review.override:
        mark = mark_text(review.original)
        yield _muted(tr("You set this mark by hand. The original: {mark}", mark=mark))
        if review.original.reason and not review.original.judges:
            yield _muted(review.original.reason)
    if review.blind:
        yield _muted(tr("Marking blind, you gave: {mark}", mark=mark_text(review.blind.grade)))


def _title(text: str) -> str:
    return f'<p class="speaker">{plain(text, _LINE)}</p>'


def _muted(text: str) -> str:
    return f'<p class="muted">{plain(text, _NOTE)}</p>'


def _box(html: str, colour: str) -> str:
    return (
        f'<table width="100%" cellspacing="0" cellpadding="7" bgcolor="{colour}">'
        f"<tr><td>{html}</td></tr></table>"
    )


def place_of(plan: Plan, attempt: Attempt) -> str:
    item = plan.items[attempt.position]
    parts = [tr("Question {number}", number=attempt.position + 1), topic_of(plan, item)]
    if plan.experiment.trials > 1:
        parts.append(tr("try {trial}", trial=attempt.trial))
    return " · ".join([*parts, item.sample_id])


def _mark(
    item: Item, grade: Grade | None, transcript: Transcript, look: Look, setter: Typesetter
) -> str:
    if grade is None:
        return _box(plain(tr("This answer has no mark yet.")), look.unmarked)
    mark = mark_of(grade)
    if grade.details.get("skipped"):
        headline = tr("Skipped")
        notes = [grade.reason, tr("It was never sent, so it cost nothing and has no mark.")]
    elif mark is Mark.UNMARKED:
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
    lines += [f"<p>{plain(note, _NOTE)}</p>" for note in notes if note]
    colours = {Mark.RIGHT: look.right, Mark.WRONG: look.wrong, Mark.UNMARKED: look.unmarked}
    return _box("".join(lines), colours[mark])


def key_html(text: str, item: Item, setter: Typesetter) -> str:
    """The key of a maths question is LaTeX without its dollar signs."""
    if item.grader.kind == "math" and "\\" in text and len(text) < _LINE:
        return setter.formula(text.strip("$ "), written=text, inline=True)
    return plain(text, _NOTE)


def _excerpts(item: Item, transcript: Transcript, look: Look) -> Iterator[str]:
    excerpts = transcript.facts.get("excerpts", ())
    for title, excerpt in zip(needle_titles(item, len(excerpts)), excerpts, strict=True):
        before, needle, after = (plain(excerpt[k], _NOTE) for k in ("before", "needle", "after"))
        yield _title(title)
        yield _box(f'…{before}<span class="needle">{needle}</span>{after}…', look.question)


def _fold_link(number: int, label: str) -> str:
    return f'<p><a href="{FOLD_SCHEME}:{number}">{plain(label)}</a></p>'


def _folded_instructions(
    turn: Turn, number: int, unfolded: bool, look: Look, setter: Typesetter
) -> Iterator[str]:
    yield _title(tr("Instructions"))
    if unfolded:
        yield _fold_link(number, tr("▾ Hide what the tutor was told"))
        yield _box(setter.markdown(turn.text), look.question)
    else:
        yield _fold_link(number, tr("▸ Show what the tutor was told"))


def _bubble(speaker: str, html: str, colour: str, on_right: bool) -> str:
    side = "right" if on_right else "left"
    gap = '<td width="12%">&nbsp;</td>'  # after an empty cell, Qt drops the next margin
    before, after = (gap, "") if on_right else ("", gap)
    return (
        f'<p class="speaker" align="{side}">{plain(speaker, _LINE)}</p>'
        '<table width="100%" cellspacing="0" cellpadding="7">'
        f'<tr>{before}<td width="88%" bgcolor="{colour}">{html}</td>{after}</tr></table>'
    )


def _turn(
    turn: Turn,
    number: int,
    unfolded: bool,
    model: str,
    is_lesson: bool,
    look: Look,
    setter: Typesetter,
) -> Iterator[str]:
    speakers = {
        "system": tr("Instructions"),
        "user": tr("Question"),
        "student": tr("Simulated pupil"),
        "tested": model,
    }
    html = setter.markdown(turn.text) if turn.text.strip() else _muted(tr("(no text)"))
    if turn.reasoning:
        label = tr("▾ Hide its reasoning") if unfolded else tr("▸ Show its reasoning")
        thoughts = f'<div class="muted">{setter.markdown(turn.reasoning)}</div>' if unfolded else ""
        html = _fold_link(number, label) + thoughts + html
    colour = look.reply if turn.speaker == "tested" else look.question
    if is_lesson and turn.speaker in ("tested", "student"):
        yield _bubble(speakers[turn.speaker], html, colour, on_right=turn.speaker == "student")
    else:
        yield _title(speakers[turn.speaker])
        yield _box(html, colour)


def _judgement(plan: Plan, grade: Grade, setter: Typesetter) -> Iterator[str]:
    if not grade.judges or grade.score is None:
        return
    judges = in_a_list(model_name(plan, judge) for judge in grade.judges)
    yield _title(tr("Marked by {judges}", judges=judges))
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
                f"<tr><td>{plain(criterion_label(criterion.name), _LINE)}</td>"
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
