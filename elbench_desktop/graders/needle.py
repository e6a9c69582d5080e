"""Marking a hidden number: the reply must stand by that number, and by no rival to it."""

import asyncio
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status, Transcript
from elbench_desktop.graders.replies import evened, without_thinking

_QUICK_CHARS = 5000
_CONTEXT_CHARS = 40
_SHOWN_NUMBERS = 5

_DECORATION = re.compile(r"[*_`\"「」${}]|\\[a-z]*")
_NUMBER = re.compile(
    r"(?:(?<![A-Za-z0-9-])-)?"
    r"(?<![A-Za-z0-9])(?<![A-Za-z]-)(?<![0-9]\.)"  # not the tail of a name, like Zyronix-3
    r"(?>(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,3}(?: [0-9]{3})+(?![0-9])|[0-9]+)"
    r"(?:\.[0-9]+)?)(?![A-Za-z]|-digit|位)"
)
_DENIED_BEFORE = re.compile(
    r"(?:\b(?:not|never|cannot|neither|nor|rather than|instead of)|n't)"
    r"(?: +(?:be|equal|to|the|number|value|actually|exactly|say|state|mention|contain|find))*"
    r"[ :]*\Z|(?:(?<!是)不是|不为|并非|而非|不等于|不可能是|没有提到|未提及) *\Z",
    re.I,
)
_DENIED_AFTER = re.compile(
    r" *(?:is(?: not|n't) (?:the|it|correct|right)\b|is (?:wrong|incorrect)|不是|不对|是错)",
    re.I,
)
_PLACE_BEFORE = re.compile(
    r"(?:\b(?:paragraph|page|line|sentence|section|chapter)|第) *\Z", flags=re.I
)
_LIST_MARK = re.compile(r"^ *(?:[0-9]{1,2}[.)]|-) +(?=\S)", re.M)
_CHOICE = re.compile(r"[\s,]*(?:or(?: maybe| perhaps)?|/|、|或者?是?|还是)\s*|[,\n]\s*", re.I)


class _Mention(NamedTuple):
    value: Decimal
    denied: bool
    is_choice: bool  # offered as an alternative to the number before it


async def grade_needle(item: Item, transcript: Transcript, ask: Ask) -> Grade:
    """The optional param `names` lists names whose own digits are no answer."""
    if len(transcript.response) < _QUICK_CHARS:
        return _grade(item, transcript.response)
    return await asyncio.to_thread(_grade, item, transcript.response)


def _grade(item: Item, response: str) -> Grade:
    key = Decimal(item.reference)
    text = _plain(response)
    for name in item.grader.params.get("names", ()):
        text = re.sub(re.escape(name) + "(?![0-9])", "it", text, flags=re.I)
    offered = _offered(list(_mentions(text)), key)
    if not offered:
        reason = tr("The reply gives no number as its answer.")
    elif key not in offered:
        reason = tr("The hidden number is {key}.", key=item.reference)
    elif len(offered) > 1:
        reason = tr("The reply offers several numbers and does not choose one.")
    else:
        reason = tr("The reply gives the hidden number.")
    right = offered == [key]
    return Grade(
        status=Status.GRADED,
        score=float(right),
        passed=right,
        read_as=", ".join(str(value)[:_CONTEXT_CHARS] for value in offered[:_SHOWN_NUMBERS]),
        reason=reason,
    )


def _plain(response: str) -> str:
    return _LIST_MARK.sub("", _DECORATION.sub("", evened(without_thinking(response))))


def _mentions(text: str) -> Iterator[_Mention]:
    previous_end = None
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        before = max(start - _CONTEXT_CHARS, 0)
        if _PLACE_BEFORE.search(text, before, start):
            continue
        yield _Mention(
            Decimal(re.sub("[, ]", "", number[0])),
            bool(_DENIED_BEFORE.search(text, before, start) or _DENIED_AFTER.match(text, end)),
            previous_end is not None and bool(_CHOICE.fullmatch(text, previous_end, start)),
        )
        previous_end = end


def _offered(mentions: list[_Mention], key: Decimal) -> list[Decimal]:
    """The numbers that the reply stands by. The last word on each one counts."""
    stands = {mention.value: not mention.denied for mention in mentions}
    values = [value for value, standing in stands.items() if standing]
    if key not in values:
        return values
    choices = {
        value
        for first, second in pairwise(mentions)
        if second.is_choice and key in (first.value, second.value)
        for value in (first.value, second.value)
    }
    # A number far shorter than the key, such as a year, is a passing remark and no rival.
    return [v for v in values if v in choices or v.adjusted() >= key.adjusted() - 1]
