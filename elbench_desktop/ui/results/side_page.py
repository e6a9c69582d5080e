"""One question and several answers to it, as a page of rich text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.marks import Grade, Transcript
from elbench_desktop.ui.results.answer_words import Mark, mark_of, mark_text
from elbench_desktop.ui.results.blocks import key_html, mark_colour
from elbench_desktop.ui.results.conversation import is_lesson
from elbench_desktop.ui.results.markup import PAGE_LIMIT, Look, Page, Typesetter, plain, shorten

_LINE = 200  # characters of a name or a label
_REASON = 500


@dataclass(frozen=True)
class Card:
    title: str
    grade: Grade | None
    transcript: Transcript | None


@dataclass(frozen=True)
class Spread:
    title: str
    item: Item
    cards: Sequence[Card]


def side_page(spread: Spread, look: Look, columns: int, draw_formulas: bool) -> Page:
    setter, item, cards = Typesetter(look, draw_formulas), spread.item, spread.cards
    room = PAGE_LIMIT // (len(cards) + 1)  # an equal share, so that the last is not cut short
    question = setter.markdown(shorten(item.prompt, room))
    if item.reference:
        question += f"<p><b>{plain(tr('Key:'))}</b> {key_html(item.reference, item, setter)}</p>"
    columns = max(1, min(columns, len(cards)))
    html = [f'<p class="muted">{plain(spread.title, _REASON)}</p>']
    html.append(_table([[(question, look.question)]], 1))
    if len(cards) > columns:
        html += [f"<p>{line}</p>" for line in _at_a_glance(cards)]
    for start in range(0, len(cards), columns):
        some = cards[start : start + columns]
        heads = [(_head(card, item, setter), mark_colour(card.grade, look)) for card in some]
        bodies = [(_body(card, item, setter, room), look.reply) for card in some]
        html.append(_table([heads, bodies], columns))
    return setter.page(html)


def _table(rows: list[list[tuple[str, str]]], columns: int) -> str:
    cell = f'<td width="{100 // columns}%"'
    lines = (
        "".join(f'{cell} bgcolor="{colour}">{html}</td>' for html, colour in row)
        + f"{cell}></td>" * (columns - len(row))
        for row in rows
    )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table width="100%" cellspacing="4" cellpadding="7">{body}</table>'


def _at_a_glance(cards: Sequence[Card]) -> Iterator[str]:
    for mark in Mark:
        if names := [card.title for card in cards if mark_of(card.grade) is mark]:
            listed = in_a_list(plain(name, _LINE) for name in names)
            yield f"<b>{plain(mark.title)} ({len(names)}):</b> {listed}"


def _head(card: Card, item: Item, setter: Typesetter) -> str:
    mark = plain(mark_text(card.grade) if card.grade else tr("No answer"))
    if card.grade and card.grade.read_as:
        read_as = key_html(shorten(card.grade.read_as, _LINE), item, setter)
        mark += f" · {plain(tr('Read as:'))} {read_as}"
    return f"<p><b>{plain(card.title, _LINE)}</b></p><p>{mark}</p>"


def _body(card: Card, item: Item, setter: Typesetter, room: int) -> str:
    turns = card.transcript.turns if card.transcript else ()
    speakers = {"tested": tr("Tutor"), "student": tr("Simulated pupil")}
    if is_lesson(item):
        said = [f"**{speakers[t.speaker]}**\n\n{t.text}" for t in turns if t.speaker in speakers]
    else:
        said = [turn.text for turn in turns if turn.speaker == "tested"]
    html = setter.markdown(shorten("\n\n".join(said).strip() or tr("(no text)"), room))
    if card.grade and card.grade.reason:
        html += f'<p class="muted">{plain(card.grade.reason, _REASON)}</p>'
    return html
