"""Which value a reply gives as its answer. The key plays no part in it."""

import re

from elbench_desktop.graders.quantities import DIGITS, read_quantity
from elbench_desktop.graders.replies import Span, boxes, evened, sentences, set_apart

_CUE = re.compile(
    r"\banswer(?: (?:is|should be|must be|would be|will be|to)\b ?:?| ?[:=])"
    r"|^#### (?![A-Za-z]{3}|\d{1,2}\. )|^A:|答案(?:应该?)?(?:[是为]:?|:)|答:",
    re.IGNORECASE | re.MULTILINE,
)
_BOLD = re.compile(r"(?<![A-Za-z0-9)])\*\*|\*\*(?![\d(])")  # x**2 is a power
_BETWEEN_BOXES = re.compile(
    r"(?:[\s$,;和或、]|\\[()\[\]]|and|or|\\q?quad|\\text|[{}]|\w ?=){0,20}+"
)
_MATHS = re.compile(r"\$\$([^$]{1,500})\$\$|\$([^$\n]{1,500})\$(?!\d)|\\[(\[](.{1,500}?)\\[)\]]")
_ASIDE = re.compile(
    r"<<[^<>]{0,100}>>|\((?:note|rounded|to |correct|approx|since|because|i\.e|or )[^()]{0,200}\)"
    r"|(?:,? (?:rounded|correct|accurate|up to|to (?:the nearest|\w{1,5} decimal)|because|since)"
    r"|, which)\b[^=\n]{0,200}$",
    re.IGNORECASE,
)
_LINK = re.compile(
    r"\b(?:is|are|be|equals?(?: to)?|gets?|gives)\b:?|(?<![<>!])=|≈|\\approx|等于|[是为]"
)
_VALUE = re.compile(
    rf"(?<![\w.^{{/])(?:-\$?|\$)?(?:{DIGITS})(?:(?: \d{{1,9}})?/\d{{1,30}})?(?!\d|st|nd|rd|th)"
    r"(?: ?%| (?:hundred|thousand|million|billion)|[万亿])?",
    re.ASCII,
)
_PROSE = re.compile(
    r"(?<![\\A-Za-z{])(?!sqrt|sin|cos|tan|log|exp|and)[A-Za-z]{3,}|[一-鿿]|\b(?i:is|it|so|be|we)\b"
)
_TEXT_COMMAND = re.compile(r"\\(?:text|math|begin|end)[a-z]{0,4} ?\{[^{}]{0,200}\}")
_ALTERNATIVES = re.compile(r"\d\$? ?(?:or|或者?) ?\$?-?\d")
_DENIED = re.compile(r"(?:\bnot |不是)\$?-?[\d.,/]{1,60}")
_NO_ANSWER = re.compile(
    r"\b(?:cannot|can't|unable|don't know|not sure|is not|isn't)\b|无法|不是", re.I
)
_LONGEST = 1_000
_MOST_TRIES = 20


def read_value(reply: str) -> str:
    """The last box or stated answer; else the value that the reply ends on. Empty for none."""
    text = evened(reply)
    text = _BOLD.sub("", text) if "**" in text else text
    spans = set_apart(text)
    after = spans[-1].end if spans else 0
    for cue in reversed(list(_CUE.finditer(text, after))[-_MOST_TRIES:]):
        stated = next(iter(sentences(_joined_displays(text[cue.end() :][:_LONGEST]))), "")
        # Only a value straight after the cue overrules a box.
        if value := (_bare_value(stated) if spans else _value_in(stated, first=True)):
            return value
    if spans:
        return _last_boxes(text, spans)[:_LONGEST]
    for sentence in reversed(sentences(_joined_displays(text))[-3:]):
        if _NO_ANSWER.search(sentence):
            break
        if value := _value_in(sentence[-_LONGEST:], first=False):
            return value
    return ""


def _joined_displays(text: str) -> str:
    return re.sub(r"\n(?=\\\]|\$\$)|(?<=\\\[)\n|(?<=\n\$\$)\n", " ", text)


def _last_boxes(text: str, spans: list[Span]) -> str:
    """Boxes side by side make one answer, so that boxing several guesses earns nothing."""
    chosen = [spans[-1]]
    for span in reversed(spans[:-1]):
        between = text[span.end : chosen[0].start]
        if "\n" in between or span.end > chosen[0].start or not _BETWEEN_BOXES.fullmatch(between):
            break
        chosen.insert(0, span)
    values = (inner[-1].text if (inner := boxes(span.text)) else span.text for span in chosen)
    return ", ".join(dict.fromkeys(values))


def _bare_value(text: str) -> str:
    """The text itself, when it is a number or a formula and nothing else."""
    text = _ASIDE.sub("", text.rstrip(" .")).strip(" .:,!")
    is_formula = not _PROSE.search(_TEXT_COMMAND.sub("", text)) and (
        re.search(r"[\d\\^+]|^\$?[a-z]\$?$", text) is not None
    )
    return text if is_formula or read_quantity(text) else ""


def _value_in(sentence: str, first: bool) -> str:
    sentence = _ASIDE.sub("", sentence.rstrip(" ."))
    if bare := _bare_value(sentence):
        return bare
    sentence = _DENIED.sub("", sentence)
    if _ALTERNATIVES.search(sentence):
        return ""
    if first and _VALUE.match(sentence):
        return _pick(sentence, 0)
    # "The area of the 2 fields is 40 m": the value follows the last verb outside any formula.
    masked = _MATHS.sub(lambda maths: "#" * len(maths[0]), sentence)
    for link in reversed(list(_LINK.finditer(masked))[-_MOST_TRIES:]):
        rest = sentence[link.end() :]
        if value := _bare_value(rest) or _pick(rest, 0):
            return value
    return _pick(sentence, -1)


def _pick(text: str, index: int) -> str:
    found = [
        Span(*maths.span(), maths[1] or maths[2] or maths[3])
        for maths in _MATHS.finditer(text)
        if _bare_value(maths[0]) and re.search(r"\d|\\pi", maths[0])
    ]
    found += [
        Span(*value.span(), value[0])
        for value in _VALUE.finditer(text)
        if not any(span.start <= value.start() < span.end for span in found)
    ]
    return sorted(found)[index].text.strip() if found else ""
