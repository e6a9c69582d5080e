"""The options of a choice question, and its key as letters."""

import re
import unicodedata
from string import ascii_uppercase as LETTERS

from elbench_desktop.core.language import tr
from elbench_desktop.suites.languages import text_language
from elbench_desktop.suites.rows import BadRow, Row, as_text

_LABEL = re.compile(r"[(（]?([A-Za-z])(?:[.:]\s+|[)）．、：]\s*)(?=\S)")
_BETWEEN_LETTERS = re.compile(r"\band\b|[\s,;、和&/|+.()\[\]]")


def with_options(question: str, options: tuple[str, ...]) -> str:
    if not options:
        return question
    lines = [f"{letter}. {option}" for letter, option in zip(LETTERS, options, strict=False)]
    return question + "\n\n" + "\n".join(lines)


def read_options(given: object) -> tuple[str, ...]:
    """From a list, or from texts by letter."""
    if isinstance(given, dict):
        by_letter = {name.strip().upper(): text for name, text in given.items()}
        if sorted(by_letter) != list(LETTERS[: len(given)]):
            raise BadRow(tr("the options must be lettered from A, with no letter left out"))
        given = [by_letter[letter] for letter in sorted(by_letter)]
    if not isinstance(given, list):
        raise BadRow(tr("“choices” must be a list in square brackets"))
    options = [as_text(option, "choices") for option in given]
    while options and not options[-1]:
        options.pop()
    if "" in options:  # closing the gap would move the key to another option
        raise BadRow(tr("option {number} is blank", number=options.index("") + 1))
    if len(options) == 1 or len(options) > len(LETTERS):
        raise BadRow(tr("a choice question needs from 2 to 26 options"))
    return _without_labels(options)


def read_key(given: object, options: tuple[str, ...], *, several: bool | None) -> str:
    """Sorted letters. `several` is None when the question's type does not say."""
    parts = given if isinstance(given, list) else [given]
    letters = sorted({letter for part in parts for letter in _letters(part, options, several)})
    if not letters:
        raise BadRow(tr("it has options but no answer key"))
    if len(letters) > 1 and several is False:
        raise BadRow(tr("it has several right letters, so its type must be multi_choice"))
    return "".join(letters)


def true_or_false(statement: str, *, truth: bool) -> Row:
    options = ["正确", "错误"] if text_language(statement) == "zh" else ["True", "False"]
    return {"choices": options, "answer": "A" if truth else "B"}


def _without_labels(options: list[str]) -> tuple[str, ...]:
    bare = []
    for letter, option in zip(LETTERS, options, strict=False):
        label = _LABEL.match(option)
        if not label or label[1].upper() != letter:
            return tuple(options)
        bare.append(option[label.end() :])
    return tuple(bare)


def _letters(given: object, options: tuple[str, ...], several: bool | None) -> str:
    key = as_text(given, "answer")
    valid = LETTERS[: len(options)]
    if not key or (len(key) == 1 and key in valid):
        return key
    if type(given) is int and 0 <= given <= len(options):
        raise BadRow(
            tr("the answer {key} could count options from 0 or 1; give the letter", key=key)
        )
    by_text = "".join(
        letter
        for letter, option in zip(valid, options, strict=True)
        if key in (option, f"{letter}. {option}", f"{letter}) {option}")
    )
    spelt = _BETWEEN_LETTERS.sub("", unicodedata.normalize("NFKC", key)).upper()
    are_letters = set(spelt) <= set(valid) and len(set(spelt)) == len(spelt)
    by_letter = spelt if are_letters else ""
    if by_text and len(by_letter) > 1 and (several is False or not key.isupper()):
        by_letter = ""  # a word such as "bad"
    if len(by_text) > 1 or (by_text and by_letter and by_text != by_letter and not several):
        raise BadRow(
            tr("the answer “{key}” fits more than one option; give one capital letter", key=key)
        )
    if not by_letter and not by_text:
        raise BadRow(
            tr("the answer “{key}” is not one of the options A to {last}", key=key, last=valid[-1])
        )
    return by_letter or by_text
