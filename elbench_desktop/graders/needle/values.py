"""Finding the numbers and names in a reply. The key plays no part in it."""

import re
from collections.abc import Collection, Iterator

from elbench_desktop.graders.quantities import DIGITS, SMALL_NUMBERS
from elbench_desktop.graders.replies import Span

_NUMBER = re.compile(
    r"(?:(?<![A-Za-z0-9-])-)?"
    r"(?<![A-Za-z0-9])(?<![A-Za-z]-)(?<![0-9]\.)"  # not the tail of a name, like Zyronix-3
    rf"(?>\d{{1,3}}(?: \d{{3}}){{1,10}}(?!\d)|{DIGITS})(?![A-Za-z0-9]|-digit|位数)",
    re.ASCII,
)
_PLACE = re.compile(
    r"(?:\b(?:paragraph|page|line|sentence|section|chapter|step)s?|第|步骤) ?\Z", re.I
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORTH = (
    SMALL_NUMBERS
    | {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
    | {"两": 2, "〇": 0, "once": 1, "twice": 2, "thrice": 3}
)
_SCALES = {"十": 10, "百": 100, "hundred": 100, "千": 1000, "thousand": 1000, "万": 10_000}
_ENGLISH = "(?:{})\\b".format("|".join(filter(str.isascii, _WORTH | _SCALES)))
_CHINESE = "[{}]".format("".join(word for word in _WORTH | _SCALES if not word.isascii()))
# "The one that" and "一共" hold no number, so a word needs a counter after it, or nothing.
_IN_WORDS = re.compile(
    r"\b(?:once|twice|thrice)\b(?! again| more)"
    r"|(?:\b(?<!the )(?<!this )(?<!that )(?<!each )(?<!other )(?<!right )(?<!correct )"
    rf"{_ENGLISH}(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and ){_ENGLISH}){{0,10}}+"
    rf"|(?<![唯之统每这那第]){_CHINESE}{{1,14}}+)"
    r"(?= ?(?:(?:separate |distinct )?(?:times?|occurrences?|instances?|mentions?)\b"
    r"|in (?:total|all)|or\b|[次遍处回或]|[.,;:!?。()\n]|\Z))",
    re.I,
)


def numbers(text: str, known: Collection[str]) -> list[Span]:
    """Each number, spelt in plain digits. `known` tells the list 120,340 from one number."""
    found = [part for number in _NUMBER.finditer(text) for part in _parts(number, known)]
    found += [Span(*words.span(), str(_worth(words[0]))) for words in _IN_WORDS.finditer(text)]
    return sorted(at for at in found if not _PLACE.search(text, max(at.start - 12, 0), at.start))


def names(text: str, known: Collection[str]) -> list[Span]:
    """Where each of `known` stands as a whole word, whatever its case."""
    ordered = sorted(filter(None, known), key=len, reverse=True)
    if not ordered:
        return []
    choices = "|".join(f"({re.escape(name)})" for name in ordered)
    pattern = re.compile(rf"(?<![A-Za-z0-9])(?:{choices})(?!-?[A-Za-z0-9])", re.I)
    return [Span(*at.span(), ordered[(at.lastindex or 1) - 1]) for at in pattern.finditer(text)]


def in_digits(value: str) -> str | None:
    """The plain spelling of a value that is one number and nothing else."""
    return _plain(value.strip()) if _NUMBER.fullmatch(value.strip()) else None


def _plain(number: str) -> str:
    digits = re.sub("[, ]", "", number)
    return (digits.rstrip("0").rstrip(".") or "0") if "." in digits else digits


def _parts(number: re.Match[str], known: Collection[str]) -> Iterator[Span]:
    groups = list(re.finditer("[^, ]+", number[0]))
    if _plain(number[0]) in known or sum(group[0] in known for group in groups) < 2:
        yield Span(*number.span(), _plain(number[0]))
        return
    for group in groups:
        yield Span(number.start() + group.start(), number.start() + group.end(), group[0])


def _worth(words: str) -> int:
    parts = re.findall("[a-z]+|[^ -]", words.lower().replace(" and ", " "))
    if not words.isascii() and not _SCALES.keys() & set(parts):
        return int("".join(str(_WORTH.get(part, 0)) for part in parts))  # digit by digit
    terms: list[int] = []
    for part in parts:
        if scale := _SCALES.get(part):
            smaller = 0
            while terms and terms[-1] < scale:
                smaller += terms.pop()
            terms.append((smaller or 1) * scale)
        else:
            terms.append(_WORTH.get(part, 0))
    return sum(terms)
