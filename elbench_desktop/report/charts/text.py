"""Fitting text into a chart without knowing which font will draw it."""

import re
import unicodedata
from functools import lru_cache

_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_PIECES = re.compile(r"\([^()]{1,14}\) ?|[^\s\-_/]*[\-_/]+ ?|\S+ ?")


def clean(text: str) -> str:
    """One line, with nothing that XML forbids or that turns the text around."""
    return " ".join(_UNDRAWABLE.sub(" ", text).split())


def width(text: str, size: float) -> float:
    """On the generous side, so that the text fits in any common sans-serif font."""
    return size * sum(map(_ems, text))


def widest_word(text: str, size: float) -> float:
    return max((width(piece, size) for piece in _PIECES.findall(clean(text)[:200])), default=0)


def wrap(text: str, room: float, size: float, most_lines: int = 3) -> list[str]:
    """What does not fit is cut from the middle: names often differ only at the end."""
    whole = clean(text)
    kept = min(len(whole), int(3 * most_lines * room / size))
    while True:
        head, tail = whole[: kept // 2], whole[len(whole) - kept // 2 :]
        lines = _lines(whole if kept == len(whole) else f"{head}…{tail}", room, size)
        if len(lines) <= most_lines:
            return lines
        kept -= 1 + kept // 20


def _lines(text: str, room: float, size: float) -> list[str]:
    lines = [""]
    for piece in _PIECES.findall(text):
        for bit in [piece] if width(piece.rstrip(), size) <= room else piece:
            if lines[-1] and width((lines[-1] + bit).rstrip(), size) > room:
                lines.append("")
            lines[-1] += bit
    return [line.strip() for line in lines]


@lru_cache(maxsize=4096)
def _ems(character: str) -> float:
    if character in " .,:;'!|ijlI":
        return 0.33
    if character in "frt()-/":
        return 0.42
    if character in "mwMW@%" or unicodedata.east_asian_width(character) in "WF":
        return 1.02
    if not character.isascii():
        return 0.75 if character.isalpha() else 1.02
    return 0.74 if character.isupper() else 0.63
