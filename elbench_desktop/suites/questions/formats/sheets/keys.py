"""What a column of keys means: letters, the options' numbers, or their text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_uppercase as LETTERS

from elbench_desktop.core.inventory import Ambiguity
from elbench_desktop.core.language import tr
from elbench_desktop.suites.rows import BadRow

Meanings = dict[str, str]  # the letters that a key stands for, by each way to read it

_NUMERIC = frozenset({"numbers", "numbers_from_0"})
_BETWEEN = re.compile(r"\b(?:and|option|choice|answer)\b|选项|[\s,;、和&/|+.()\[\]]", re.I)
_LABELLED = re.compile(r"[(（]?([A-Za-z])[.):）．、：]\s*(.+)", re.S)
_ROWS_WITHOUT_A_ZERO = 20  # so many keys counted from 0 would hold one
_TRUE_FALSE = (
    (("true", "t", "1", "✓", "✔", "wahr", "vrai"), ("false", "f", "0", "✗", "✘", "falsch", "faux")),
    (("yes", "y"), ("no", "n")),
    (("正确", "对", "是", "√", "對", "正確"), ("错误", "错", "否", "×", "x", "錯", "錯誤")),
)
_TRUTHS = {
    word: ((true[0].title(), false[0].title()), letter)
    for true, false in _TRUE_FALSE
    for letter, words in (("A", true), ("B", false))
    for word in words
}


class Unsettled(BadRow):
    """The row can be read once the user has answered."""

    def __init__(self, reason: str, ambiguity: Ambiguity) -> None:
        super().__init__(reason)
        self.ambiguity = ambiguity


def truth(key: str) -> tuple[tuple[str, str], str] | None:
    """The two options that a spelling of true or false implies, and its letter."""
    return _TRUTHS.get(key.casefold().rstrip(".。"))


def meanings(key: str, options: tuple[str, ...]) -> Meanings:
    found = dict(_by_position(key, len(options))) if len(key) < 60 else {}
    if letters := _by_text(key, options):
        found["text"] = letters
        if len(found.get("letters", "")) > 1 and not key.isupper() and key.isalpha():
            del found["letters"]  # a word such as "bad"
    return found


@lru_cache(1024)
def _by_position(key: str, count: int) -> Meanings:
    parts = _BETWEEN.sub(" ", unicodedata.normalize("NFKC", key).removesuffix(".0")).split()
    spelt, valid = "".join(parts).upper(), LETTERS[:count]
    if spelt and set(spelt) <= set(valid) and len(set(spelt)) == len(spelt):
        return {"letters": "".join(sorted(spelt))}
    if not spelt.isdecimal() or re.search(r"\d[./]\d", key.removesuffix(".0")):
        return {}
    numbers = sorted(set(map(int, parts)))
    return {
        way: "".join(valid[number - first] for number in numbers)
        for way, first in (("numbers", 1), ("numbers_from_0", 0))
        if first <= numbers[0] and numbers[-1] < count + first
    }


def _by_text(key: str, options: tuple[str, ...]) -> str:
    if letter := _one_option(key, options):
        return letter
    if len(key) > 2:
        label = _LABELLED.fullmatch(key)
        if label and _one_option(label[2], options) == label[1].upper():
            return label[1].upper()
        for separator in "\n|;；,，、":
            if separator in key:
                letters = {_one_option(part.strip(), options) for part in key.split(separator)}
                if "" not in letters:
                    return "".join(sorted(letters))
    if len(options) == 2 and not key.isdecimal() and (said := truth(key)):
        sides = [side[1] for side in map(truth, options) if side]
        if sorted(sides) == ["A", "B"]:
            return LETTERS[sides.index(said[1])]
    return ""


def _one_option(text: str, options: tuple[str, ...]) -> str:
    if text not in options:
        text, options = _loose(text), tuple(map(_loose, options))
    return LETTERS[options.index(text)] if options.count(text) == 1 else ""


def _loose(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).removesuffix(".")


class KeyColumn:
    """One way of reading rules out another if some keys need it and none need the other."""

    def __init__(self, keys: Iterable[Meanings], keys_are: str, numbered_options: bool) -> None:
        kinds = Counter(frozenset(found) for found in keys if found)
        ways = {way for kind in kinds for way in kind}
        needs = {(way, other) for kind in kinds for way in kind for other in ways - kind}
        numeric = sum(count for kind, count in kinds.items() if kind & _NUMERIC)
        if numbered_options or numeric >= _ROWS_WITHOUT_A_ZERO:
            needs.add(("numbers", "numbers_from_0"))
        self._beats = {(way, other) for way, other in needs if (other, way) not in needs}
        self._mostly_numbers = numeric * 2 >= kinds.total()
        self._keys_are = keys_are

    def letters(self, key: str, found: Meanings) -> str:
        if self._keys_are in found:
            return found[self._keys_are]
        if not found or (self._keys_are and found.keys() <= _NUMERIC):
            raise BadRow(tr("the answer “{key}” does not name exactly one option", key=key))
        left = {
            letters
            for way, letters in found.items()
            if not any((other, way) in self._beats for other in found)
        }
        # A lone number among other kinds of key may as well be a slip.
        if len(left) == 1 and (self._mostly_numbers or not found.keys() <= _NUMERIC):
            return left.pop()
        ways = " / ".join(dict.fromkeys(found.values()))
        raise Unsettled(
            tr("say what the keys are: the answer “{key}” could mean {ways}", key=key, ways=ways),
            Ambiguity(
                "keys_are",
                tr("What does the answer column hold?"),
                {
                    "numbers": tr("The option's number: 1 is the first"),
                    "text": tr("The option's own text"),
                    "letters": tr("The option's letter: A is the first"),
                    "numbers_from_0": tr("The option's number: 0 is the first"),
                },
            ),
        )
