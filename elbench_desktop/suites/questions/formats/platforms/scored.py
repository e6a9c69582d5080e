"""Questions from answers that carry marks, as learning platforms keep them. Raises BadRow.

Only the answers with the top mark are right: a reply here is right or wrong, never half right.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal, InvalidOperation
from string import ascii_uppercase as LETTERS
from typing import TypeVar

from msgspec.structs import replace

from elbench_desktop.core.inventory import Question, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.choices import read_options
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.rows import BadRow

T = TypeVar("T")
Span = tuple[Decimal, Decimal]  # a number and how far from it a reply may be

_LARGEST_EXPONENT = 300  # a tolerance must fit a float


def attempt(build: Callable[[], Question], number: int, title: str, topic: str, file: str) -> Found:
    """`file` is empty unless the question is in an archive."""
    where = tr("question {number}", number=number)
    if file:
        where = f"{file}, {where}"
    if title := " ".join(title.split())[:60]:
        where = f"{where} ({title})"
    try:
        question = build()
    except BadRow as problem:
        return Skipped(where, str(problem))
    if not question.question:
        return Skipped(where, tr("it has no question text"))
    return where, replace(question, topic=" ".join(topic.split()))


def unsupported(kind: str) -> BadRow:
    return BadRow(tr("questions of the type “{kind}” cannot be imported", kind=kind[:60]))


def not_a_question() -> BadRow:
    return BadRow(tr("it is a piece of text, not a question"))


def several_parts() -> BadRow:
    return BadRow(tr("it has several blanks or parts; make each a question of its own"))


def unclear_key() -> BadRow:
    return BadRow(tr("its marking rules do not come down to one right answer"))


def best(marked: Sequence[tuple[T, Decimal]]) -> list[T]:
    top = max((mark for _, mark in marked), default=0)
    if top <= 0:
        raise BadRow(tr("no answer is marked as right"))
    return [answer for answer, mark in marked if mark == top]


def choice(text: str, options: Sequence[tuple[str, Decimal]], *, several: bool) -> Question:
    if not all(option for option, _ in options):
        raise BadRow(tr("one of its options is blank"))
    choices = read_options([option for option, _ in options])
    marks = [(letter, mark) for letter, (_, mark) in zip(LETTERS, options, strict=False)]
    key = best(marks)
    if several:
        key = [letter for letter, mark in marks if mark > 0]
    elif len(key) > 1:
        raise BadRow(tr("only one option may be chosen, but several are marked as right"))
    right = {choices[LETTERS.index(letter)] for letter in key}
    if sum(option in right for option in choices) > len(key):
        raise BadRow(tr("a right option and a wrong one read the same"))
    kind = "multi_choice" if several else "choice"
    return Question(id="", question=text, type=kind, choices=choices, answer="".join(key))


def short_answer(text: str, answers: Sequence[tuple[str, Decimal]]) -> Question:
    given = [(answer.strip(), mark) for answer, mark in answers if answer.strip()]
    accepted = tuple(dict.fromkeys(best(given)))
    folded = {answer.casefold() for answer in accepted}
    if any(mark <= 0 and answer.casefold() in folded for answer, mark in given):
        raise BadRow(tr("only capital letters tell its right answer from a wrong one"))
    key = accepted if len(accepted) > 1 else accepted[0]
    return Question(id="", question=text, type="short_text", answer=key)


def numeric(text: str, spans: Sequence[Span]) -> Question:
    value, tolerance = max(spans, key=lambda span: span[1])
    if any(abs(other - value) + margin > tolerance for other, margin in spans):
        raise BadRow(tr("it accepts several different numbers; keep one"))
    return Question(
        id="", question=text, type="math", answer=f"{value:f}", tolerance=float(tolerance)
    )


def essay(text: str, notes: str = "", model_answer: str = "") -> Question:
    return Question(id="", question=text, type="open", rubric=notes, answer=model_answer or None)


def between(low: Decimal, high: Decimal) -> Span:
    if low > high:
        raise unclear_key()
    return (low + high) / 2, (high - low) / 2


def number(text: str | None) -> Decimal:
    try:
        value = Decimal(text or "")
        if value.is_finite() and abs(value.adjusted()) < _LARGEST_EXPONENT:
            return value
    except InvalidOperation:
        pass
    raise BadRow(tr("“{text}” stands where a number is needed", text=(text or "").strip()[:40]))
