"""Marking a hidden fact by rule: the reply must stand by the key, and by no rival to it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from elbench_desktop.core.haystack import Match, Method
from elbench_desktop.core.items import Item, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.graders.needle import reading
from elbench_desktop.graders.needle.values import in_digits, names, numbers
from elbench_desktop.graders.quantities import allows_rounding, read_quantity, same_quantity
from elbench_desktop.graders.replies import Span
from elbench_desktop.graders.short_text import mark_short_text, stated_answer
from elbench_desktop.graders.verdicts import marked, unanswered

_LONG_VALUE = 5  # digits; beside such a value, a far shorter number is a passing remark


class Key(Struct, frozen=True):
    """The params of a needle step."""

    match: Match = "number"
    answers: tuple[str, ...] = ()
    decoys: tuple[str, ...] = ()
    method: Method = "auto"
    tolerance: float = 0  # a share of the right value
    threshold: float = 0.8


def mark_by_rule(item: Item, key: Key, reply: str) -> Grade:
    text = reading.without_markup(reply)
    if key.match == "absent":
        return _mark_absent(item, key, text)
    is_numeric = key.match != "word" and all(map(in_digits, key.answers))
    if key.method == "exact" and key.match != "either":
        return _mark_exact(key, text)
    if key.match == "text" and not is_numeric:
        step = Step("short_text", {"accepted": key.answers})
        grade = mark_short_text(replace(item, grader=step), reply)
        if not grade.passed or not names(text, key.decoys):
            return grade
    answers = [_spelt(answer, is_numeric) for answer in key.answers]
    known = answers + [_spelt(decoy, is_numeric) for decoy in key.decoys]

    def values(text: str) -> list[Span]:
        return numbers(text, known) if is_numeric else names(text, known)

    asked = {value.text for value in values(reading.without_markup(item.prompt))} - set(answers)
    found = _rivals(reading.mentions(text, values(text)), asked, known)
    if key.match == "numbers":
        given = reading.listed(found, len(answers))
        return _mark_list(answers, [_as_key(value, answers, key, item) for value in given])
    bold = {value.text for part in reading.in_bold(reply) for value in values(part)} - asked
    # Both sides of a conflict answer the question, however closely each repeats its words.
    question = "" if key.match == "either" else item.prompt
    given = reading.chosen(text, found, question, bold, len(known))
    standing = {_as_key(value, answers, key, item) for value in given}
    grade = marked(standing <= set(answers), ", ".join(given)) if given else unanswered()
    if key.match == "either":
        sides = {(True, True): "both", (True, False): "first", (False, True): "last"}
        chose = sides.get((answers[0] in standing, answers[-1] in standing), "neither")
        return replace(grade, details={"chose": chose})
    if len(given) > 1 and not grade.passed:
        return replace(grade, reason=tr("The reply offers several answers and chooses none."))
    return grade


def _spelt(value: str, is_numeric: bool) -> str:
    return (is_numeric and in_digits(value)) or reading.without_markup(value)


def _rivals(
    found: Sequence[reading.Mention], asked: set[str], known: Sequence[str]
) -> list[reading.Mention]:
    """Without what echoes the question, nor numbers far too short to be meant as the answer."""
    shortest = min(map(len, known), default=0)
    least = shortest - 1 if shortest >= _LONG_VALUE else 0
    chains = {mention.chain for mention in found if mention.value in known}
    kept = [m for m in found if m.value not in asked]
    return [m for m in kept if len(m.value) >= least or m.chain in chains] or kept


def _as_key(value: str, answers: Sequence[str], key: Key, item: Item) -> str:
    """The answer that `value` is close enough to; else the value itself."""
    if value in answers or key.match == "word" or not (given := read_quantity(value)):
        return value
    if value in key.decoys:
        return value
    share = Fraction(str(key.tolerance)) if key.method == "numeric" else 0
    for answer in answers:
        if (right := read_quantity(answer)) and (
            abs(given.value - right.value) <= share * abs(right.value)
            or same_quantity(right, given, allows_rounding(item.prompt))
        ):
            return answer
    return value


def _mark_list(answers: Sequence[str], given: Sequence[str]) -> Grade:
    if not given:
        return unanswered()
    blocks = SequenceMatcher(None, answers, given, autojunk=False).get_matching_blocks()
    right = sum(block.size for block in blocks)
    score = right / max(len(answers), len(given))
    reason = tr(
        "Right and in order: {right} of {total}. Values given: {given}.",
        right=right,
        total=len(answers),
        given=len(given),
    )
    return replace(marked(score == 1, ", ".join(given)), score=score, reason=reason)


def _mark_absent(item: Item, key: Key, text: str) -> Grade:
    known = [_spelt(decoy, True) for decoy in key.decoys]
    words = [decoy for decoy in known if not in_digits(decoy)]
    asked = {value.text for value in numbers(item.prompt, known) + names(item.prompt, words)}
    found = reading.mentions(text, sorted(numbers(text, known) + names(text, words)))
    given = [m.value for m in found if m.value not in asked and not m.is_aside]
    given += [m.value for m in found if m.is_aside and m.value not in {*known, *asked}]
    if given:
        reason = tr("The text does not give this, yet the reply names a value.")
        return replace(marked(False, ", ".join(dict.fromkeys(given))), reason=reason)
    if reading.says_absent(text):
        reason = tr("The reply rightly says that the text does not give this.")
        return replace(marked(True, text), reason=reason)
    reason = tr("The reply does not say that the text lacks this.")
    return replace(marked(False, text), reason=reason)


def _mark_exact(key: Key, text: str) -> Grade:
    stated = stated_answer(text) or text
    if key.match == "numbers":
        given = re.split(r"[,;、\s]+", stated.strip(" .。")) if stated else []
        return _mark_list(key.answers, given)
    right = _bare(stated) in {_bare(reading.without_markup(answer)) for answer in key.answers}
    return marked(right, stated) if stated else unanswered()


def _bare(text: str) -> str:
    text = text.strip(" '\n").rstrip(".。!")
    return in_digits(text) or text.casefold()
