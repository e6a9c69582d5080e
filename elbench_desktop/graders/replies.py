"""Getting a reply ready to be read by a rule. Everything here takes linear time."""

import re
import unicodedata
from typing import NamedTuple

_HEAD = 1_000
_TAIL = 8_000
_THINK_TAG = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
_ANSWER_TAG = re.compile(r"<answer>((?:[^<]|<(?!/?answer>)){0,1000}+)</answer>", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\n|。|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMJS][rt]\.) (?=[A-Z(])")
_BRACE = re.compile(r"\\.|[{}]")
# Compatibility forms would also turn 10³ into 103, so only width and dashes are evened out.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2013\u2010\u2011\u00a0\u2009\u202f\u3000\u2018\u2019\u201c\u201d", "----    ''\"\""
)


class Span(NamedTuple):
    start: int
    end: int
    text: str


def without_thinking(reply: str) -> str:
    """Drop think blocks, also one that was opened by the prompt or never closed."""
    if "<" not in reply:
        return reply
    kept: list[str] = []
    start, thinking = 0, False
    for tag in _THINK_TAG.finditer(reply):
        if not thinking:
            kept.append(reply[start : tag.start()])
            if tag[1]:
                kept.clear()
        start, thinking = tag.end(), not tag[1]
    return "".join(kept) + ("" if thinking else reply[start:])


def opening_and_close(text: str) -> str:
    """The opening and the close of a long reply, which is where an answer is stated."""
    if len(text) <= _HEAD + _TAIL:
        return text
    # Whole words only: half of a number would be another number.
    return text[:_HEAD].rpartition(" ")[0] + "\n\n" + re.sub(r"^[!-~]+", "", text[-_TAIL:])


def evened(text: str) -> str:
    """One spelling for full-width letters, dashes, quotes and accents."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_NARROW)


def boxes(text: str) -> list[Span]:
    """Each outermost `\\boxed{}` that is closed."""
    found: list[Span] = []
    position = 0
    while box := _BOX.search(text, position):
        depth, position = 1, len(text)
        for brace in _BRACE.finditer(text, box.end()):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                position = brace.end()
                found.append(Span(box.start(), position, text[box.end() : brace.start()].strip()))
                break
    return found


def set_apart(text: str) -> list[Span]:
    """What stands in a box or between answer tags, in order. Empty ones only echo the question."""
    tags = [Span(*tag.span(), tag[1].strip()) for tag in _ANSWER_TAG.finditer(text)]
    return sorted(span for span in tags + boxes(text) if span.text)


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]
