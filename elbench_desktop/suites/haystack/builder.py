"""Fitting any needles and any question into a prompt of an exact length."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from operator import itemgetter

from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.tokens import count_tokens
from elbench_desktop.suites.haystack.index import IndexedText
from elbench_desktop.suites.haystack.recipe import Insert, Recipe

_FRAMES = {
    "en": ("Read this text.\n<text>\n", "\n</text>\n{question}"),
    "zh": ("请阅读下文。\n<text>\n", "\n</text>\n{question}"),
}
_FULL_ENOUGH, _REFITS = 0.996, 8
_LEAST_TEXT = 50  # tokens around the needles, below which depth means nothing
_FULL_PRECISION = 4000  # a shorter text would often have no whole sentence within one point

# Where a needle may go, best first: the break, how far away it may be as a share of the text,
# and the white space that follows a needle there.
_BREAKS = (
    (re.compile(r"\n\n+"), 0.004, "\n\n"),
    (
        re.compile(
            r"[.!?](?<!\b[A-Z]\.)(?<!\b[DMS][rst]\.)(?<!Mrs\.)[\"”’')*_]*\s+(?=[^\sa-z])"
            r"|[。！？]+[\"”’」』）]*\s*"
        ),
        0.008,
        " ",
    ),
    (re.compile(r"[,;:]\s+|[，；：]|\n"), 0.004, " "),
    (re.compile(r"\s+"), 0.004, " "),
)
_FURTHEST_TOKENS = 400
_SHARE_OF_STEP = 0.4
_MOST_ALLOWED_FOR = 0.1  # of the text. Allowing for more needles than that would stack them up.


@dataclass(frozen=True)
class Built:
    recipe: Recipe
    tokens: int  # of the whole prompt
    depths: tuple[float, ...]  # the share of the text that is before each insert


@dataclass(frozen=True)
class Builder:
    source: IndexedText
    document: str  # the key under which the text is stored
    language: str
    depth_step: float = 1  # between rows of the grid, which must not snap to one break

    def build(self, length: int, needles: Sequence[tuple[float, str]], question: str) -> Built:
        """A prompt of just under `length` tokens, with each (depth, needle) in its place."""
        opening, closing = _FRAMES[self.language]
        closing = closing.format(question=question)
        needles = sorted(needles, key=itemgetter(0))
        sizes = [count_tokens(text) for _, text in needles]
        fixed = count_tokens(opening + closing) + sum(sizes)
        if length < fixed + _LEAST_TEXT:
            raise InputError(
                tr(
                    "context_lengths: {length:,} tokens leave no room for a text beside the "
                    "question and the hidden facts. Lengths are in tokens; use {least:,} or "
                    "more, or hide fewer facts.",
                    length=length,
                    least=math.ceil((fixed + _LEAST_TEXT) / 1000) * 1000,
                )
            )
        aim = length - min(length // 500, 16)  # a little is left for the chat's own marks
        room = aim - fixed
        for attempt in count():  # a needle may take more or fewer tokens in its place than alone
            end = self.source.offset_after(room)
            inserts = tuple(self._inserts(needles, sizes, room, end))
            recipe = Recipe(
                document=self.document, opening=opening, end=end, inserts=inserts, closing=closing
            )
            tokens = self.source.count(recipe.pieces())
            if tokens <= length and (tokens >= _FULL_ENOUGH * length or attempt >= _REFITS):
                break
            room += aim - tokens
        whole = self.source.tokens_before(end) + sum(sizes)
        depths = tuple(
            (self.source.tokens_before(at.offset) + through - size) / (whole - size)
            for at, size, through in zip(inserts, sizes, accumulate(sizes), strict=True)
        )
        return Built(recipe, tokens, depths)

    def _inserts(
        self, needles: Sequence[tuple[float, str]], sizes: Sequence[int], room: int, end: int
    ) -> Iterator[Insert]:
        """In the order given. A needle's depth counts the needles before it as text."""
        hidden = sum(sizes)
        allowed = min(1, _MOST_ALLOWED_FOR * room / hidden)
        previous = None
        for (depth, text), size, through in zip(needles, sizes, accumulate(sizes), strict=True):
            target = depth * room + allowed * (depth * (hidden - size) - (through - size))
            insert = self._place(text, target, room, end)
            if previous and insert.offset < previous.offset:
                insert = replace(previous, needle=text)
            yield (previous := insert)

    def _place(self, needle: str, target: float, room: int, end: int) -> Insert:
        if target < 1:
            return Insert(0, needle, trail="\n\n")
        if target > room - 1:
            return Insert(end, needle, lead="\n\n")
        source = self.source
        ideal = source.offset_after(target)
        furthest = min(_FURTHEST_TOKENS, _SHARE_OF_STEP * self.depth_step * room)
        for pattern, share, trail in _BREAKS:
            reach = min(share * max(room, _FULL_PRECISION), furthest)
            low = source.offset_after(target - reach)
            high = min(source.offset_after(target + reach), end)
            if breaks := [found.end() for found in pattern.finditer(source.text, low, high)]:
                offset = min(breaks, key=lambda at: abs(at - ideal))
                unspaced = trail == " " and not source.text[offset - 1].isspace()
                return Insert(offset, needle, trail="" if unspaced else trail)
        return Insert(ideal, needle, lead=" ", trail=" ")
