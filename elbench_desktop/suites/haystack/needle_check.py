"""Whether a user's own needle tests reading at all."""

import re
import unicodedata

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import OwnNeedle
from elbench_desktop.core.language import tr

_WORD = re.compile(r"\d+(?:\.\d+)?|[一-鿿]|[^\W\d_一-鿿]+")
_THOUSANDS_MARK = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_ARTICLES = {"a", "an", "the"}


def check_question(needle: OwnNeedle) -> None:
    answer = _words(needle.answer)
    if answer and _spaced(answer) in _spaced(_words(needle.question)):
        raise InputError(
            tr(
                "The question “{question}” gives away its answer, so a model could answer "
                "without reading. Ask it without “{answer}”.",
                question=needle.question,
                answer=needle.answer,
            )
        )


def check_needle(needle: OwnNeedle) -> None:
    check_question(needle)
    answer, fact = _words(needle.answer), set(_words(needle.text))
    # An answer may be reworded a little, but a number that differs is another answer.
    foreign = [word for word in answer if word not in fact]
    stated = needle.answer in needle.text if not answer else 2 * len(foreign) <= len(answer)
    if not stated or any(word[0].isdigit() for word in foreign):
        raise InputError(
            tr(
                "The fact “{text}” does not give the answer “{answer}”, so a model that read it "
                "would be marked wrong. Write the answer in the fact's own words.",
                text=needle.text,
                answer=needle.answer,
            )
        )


def _words(text: str) -> list[str]:
    words = _WORD.findall(_THOUSANDS_MARK.sub("", unicodedata.normalize("NFKC", text).casefold()))
    return [word for word in words if word not in _ARTICLES]


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "
