"""A pick that is not announced, but shows in how the reply opens, closes or argues."""

import re
from collections.abc import Sequence
from itertools import takewhile

from elbench_desktop.graders.choice.letters import (
    ANY_LETTER,
    DENIAL,
    HEDGE,
    LABEL,
    LINE_LABEL,
    NOUN,
    affirmed_labels,
    find_rulings,
    letters_at,
    listed_lines,
    rules_out,
)
from elbench_desktop.graders.replies import sentences

_DENIED_BEFORE = re.compile(rf"(?:not|n't|than|out|不是|不选|排除) ?(?:{NOUN} )?$", re.IGNORECASE)
_ASSERTED_BEFORE = re.compile(r"\b(?:is|it's|be|option|choice) $|[是为]$", re.IGNORECASE)
_CONCLUSION = re.compile(
    r"(?:therefore|so|thus|hence|in conclusion|in summary|final)\b|所以|因此|综上", re.I
)


def unannounced(text: str, valid: str, several: bool) -> str:
    lines = text.split("\n")
    if closing := _trailing_lines(lines, valid):
        return closing
    listed = list(takewhile(LINE_LABEL.match, reversed(lines)))
    heading = lines[-len(listed) - 1] if 0 < len(listed) < min(len(lines), len(valid)) else ""
    if several and _CONCLUSION.match(heading) and not DENIAL.search(heading):
        return listed_lines("\n".join(listed), valid)
    return (
        _concluded(text, valid, several)
        or _opening(text, valid)
        or _upheld(text, valid, several)
        or _line_labels(text, valid, several)
    )


def _concluded(text: str, valid: str, several: bool) -> str:
    """As in "Therefore it is (B) tin", at the close."""
    for sentence in reversed(sentences(text)[-2:]):
        if _CONCLUSION.match(sentence) and (labels := affirmed_labels(sentence, valid)):
            ruled_singly = several and len(labels) == 1 and any(find_rulings(sentence, valid))
            if not ruled_singly and (several or len(set(labels)) == 1):
                return labels
    return ""


def _opening(text: str, valid: str) -> str:
    """The letters that the reply starts with, unless they only start a list of the options."""
    letters = _only_letters(re.split(r"[.。:\n]", text, maxsplit=1)[0], valid)
    return letters if len(letters) > 1 or len(set(LINE_LABEL.findall(text))) < 2 else ""


def _upheld(text: str, valid: str, several: bool) -> str:
    """As in "A is wrong. B is correct". The last ruling on each letter stands."""
    rulings = {
        letter: not rules_out(ruling)
        for _, letters, ruling in find_rulings(text, valid)
        for letter in letters
    }
    upheld = "".join(letter for letter, is_right in rulings.items() if is_right)
    return upheld if several or HEDGE in upheld else upheld[-1:]


def _line_labels(text: str, valid: str, several: bool) -> str:
    labels = "".join(label for label in LINE_LABEL.findall(text) if label in valid)
    if several and len(set(labels)) < len(valid):
        return listed_lines("\n".join(filter(LINE_LABEL.match, text.split("\n"))), valid)
    # A pick may be followed by notes on every option, but a bare list of them picks nothing.
    is_pick = len(set(labels)) == 1 or (bool(LINE_LABEL.match(text)) and labels[:2] != "AB")
    return labels[:1] if is_pick else ""


def _only_letters(line: str, valid: str) -> str:
    letters, end = letters_at(line, 0, valid)
    return "" if line[end:].strip(" .。!") else letters


def _trailing_lines(lines: Sequence[str], valid: str) -> str:
    letters = ""
    for line in reversed(lines):
        if not (more := _only_letters(line, valid)):
            break
        letters += more
    return letters


def loose_letter(text: str, valid: str) -> str:
    """As in "It is C, a mammal": the only letter that the reply puts forward."""
    named = set()
    for start in ANY_LETTER.finditer(text):
        before = text[max(start.start() - 20, 0) : start.start()]
        stands_out = (
            not before or _ASSERTED_BEFORE.search(before) or LABEL.match(text, start.start())
        )
        if not stands_out:
            continue
        letters, end = letters_at(text, start.start(), valid)
        denied = _DENIED_BEFORE.search(before) or DENIAL.search(text[end : end + 14].split(",")[0])
        if letters and not denied:
            named.add(letters)
    return named.pop() if len(named) == 1 else ""
