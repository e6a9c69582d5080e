"""What was said, as rich text. A lesson is set like a chat; reasoning is folded away."""

from collections.abc import Iterator

from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.graders.replies import without_thinking
from elbench_desktop.report.phrases import speaker_names
from elbench_desktop.ui.results.blocks import LINE, box, heading, muted
from elbench_desktop.ui.results.markup import Look, Page, Typesetter, plain

FOLD_SCHEME = "fold"


def is_lesson(item: Item) -> bool:
    return item.solver.needs is Role.STUDENT


def conversation(
    item: Item, transcript: Transcript, model: str, unfolded: frozenset[int], setter: Typesetter
) -> Iterator[str]:
    """`unfolded` holds the numbers of the turns whose reasoning or instructions are shown."""
    for number, turn in enumerate(transcript.turns):
        if is_lesson(item) and turn.speaker == "system":
            yield from _instructions(turn, number, number in unfolded, setter)
        else:
            text = _text(turn.text, setter)
            reasoning = _reasoning(turn, number, number in unfolded, setter)
            yield _turn(item, turn, model, reasoning + text, setter.look)
    if transcript.facts.get("reached_turn_limit"):
        yield muted(tr("The lesson stopped here, at its limit on turns."))


def blind_page(item: Item, transcript: Transcript, look: Look) -> Page:
    """What the judge was given, with no model's name, no reasoning and no mark."""
    setter, model = Typesetter(look), tr("Tutor") if is_lesson(item) else tr("The answer to mark")
    blocks = [
        _turn(item, turn, model, _text(without_thinking(turn.text), setter), look)
        for turn in transcript.turns
    ]
    if notes := item.grader.params.get("guidance"):
        blocks += [heading(tr("Marking notes")), setter.markdown(notes)]
    if item.reference:
        blocks += [heading(tr("Key or model answer")), setter.markdown(item.reference)]
    return setter.page(blocks)


def _text(text: str, setter: Typesetter) -> str:
    return setter.markdown(text) if text.strip() else muted(tr("(no text)"))


def _turn(item: Item, turn: Turn, model: str, html: str, look: Look) -> str:
    speaker = speaker_names().get(turn.speaker, model)
    colour = look.reply if turn.speaker == "tested" else look.question
    if is_lesson(item) and turn.speaker in ("tested", "student"):
        return _bubble(speaker, html, colour, on_right=turn.speaker == "student")
    return heading(speaker) + box(html, colour)


def _bubble(speaker: str, html: str, colour: str, on_right: bool) -> str:
    side = "right" if on_right else "left"
    gap = '<td width="12%">&nbsp;</td>'  # after an empty cell, Qt drops the next margin
    before, after = (gap, "") if on_right else ("", gap)
    return (
        f'<p class="speaker" align="{side}">{plain(speaker, LINE)}</p>'
        '<table width="100%" cellspacing="0" cellpadding="7">'
        f'<tr>{before}<td width="88%" bgcolor="{colour}">{html}</td>{after}</tr></table>'
    )


def _reasoning(turn: Turn, number: int, unfolded: bool, setter: Typesetter) -> str:
    if not turn.reasoning:
        return ""
    if not unfolded:
        return _fold_link(number, tr("▸ Show its reasoning"))
    thoughts = f'<div class="muted">{setter.markdown(turn.reasoning)}</div>'
    return _fold_link(number, tr("▾ Hide its reasoning")) + thoughts


def _instructions(turn: Turn, number: int, unfolded: bool, setter: Typesetter) -> Iterator[str]:
    yield heading(tr("Instructions"))
    if unfolded:
        yield _fold_link(number, tr("▾ Hide what the tutor was told"))
        yield box(setter.markdown(turn.text), setter.look.question)
    else:
        yield _fold_link(number, tr("▸ Show what the tutor was told"))


def _fold_link(number: int, label: str) -> str:
    return f'<p><a href="{FOLD_SCHEME}:{number}">{plain(label)}</a></p>'
