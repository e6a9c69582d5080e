"""From the printed lines of pages back to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

BROKEN = "\ufffe"  # PDFium's mark for a hyphen at the end of a line

_WIDE = re.compile("[⺀-鿿豈-﫿＀-￠]")
_SENTENCE_END = re.compile(r"[.!?:。！？：…][\"'”’）)」』]*$")
_BULLET = re.compile(r"[•●▪◦■]")
_NUMBERED = re.compile(r"\d+\.[\d.]* ")
_BROKEN_WORD = re.compile(rf"\b([^\W\d]*){BROKEN}(\w*)")
_HEAD_CHARS = 80
_HEAD_REPEATS = 3


def without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Drop the page numbers and titles that recur at the top or the foot of pages."""
    for _ in range(2):  # a title and a number may each have a line
        edges = Counter(key for page in pages for key in set(map(_head, page[:1] + page[-1:])))
        heads = {key for key, count in edges.items() if key and count >= _HEAD_REPEATS}
        pages = [
            page[_head(page[0]) in heads : len(page) - (_head(page[-1]) in heads)] if page else []
            for page in pages
        ]
    return pages


def reflow(pages: list[list[str]]) -> str:
    lines = [line for page in pages for line in _measured(page)]
    parts = [
        line + _between(line, fullness, following)
        for (line, fullness), (following, _) in pairwise([*lines, ("\n", 0)])
    ]
    return _mend_words("".join(parts)).strip()


def _head(line: str) -> str:
    if len(line) > _HEAD_CHARS or _SENTENCE_END.search(line):
        return ""
    return re.sub(r"\d+", "0", line)


def _measured(page: list[str]) -> Iterator[tuple[str, float]]:
    """Each line, and the share of the column that it fills."""
    widths = [len(line) + len(_WIDE.findall(line)) for line in page]
    column = sorted(widths)[len(widths) * 3 // 4] if widths else 0
    return ((line, width / max(column, 1)) for line, width in zip(page, widths, strict=True))


def _between(line: str, fullness: float, following: str) -> str:
    if line.endswith(BROKEN):
        return ""
    if _SENTENCE_END.search(line[-6:]):
        ended = fullness < 0.85 or bool(_NUMBERED.match(following))
    else:
        ended = fullness < 0.55
    if _BULLET.match(following) or (ended and not following[0].islower()):
        return "\n\n"
    return "" if _WIDE.match(line[-1]) or _WIDE.match(following) else " "


def _mend_words(text: str) -> str:
    """A hyphen stays before a capital or a digit, or if the text spells the word so elsewhere."""
    if BROKEN not in text:
        return text
    hyphenated = set(re.findall(r"\b(?=(\w+-\w+))", text.lower()))

    def mend(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        whole = f"{start}-{end}"
        kept = whole.lower() in hyphenated or not (end[:1].islower() or start.isupper())
        return whole if kept else start + end

    return _BROKEN_WORD.sub(mend, text).replace(BROKEN, "-")
