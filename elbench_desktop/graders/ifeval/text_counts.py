"""Counting words and sentences, and naming a language, with nothing to download."""

import re
from functools import cache
from typing import Any

_WORD = re.compile(r"[一-鿿]|[^\W一-鿿]+")
_TOKEN = re.compile(r"\w++(?:[-./]\w++)*+")
_STOP = re.compile(
    r"(?<![\w.])([\w.]*+)(?:(?<=\.)|[^\w\s.!?]{0,3}[.!?]++)[\"')\]*]{0,3}\s++(?=(\S))|[。！？]++(?=.)"
)
_ABBREVIATION = re.compile(
    r"mrs?|ms|dr|prof|st|jr|sr|vs|inc|ltd|co|corp|gen|rep|sen|u\.[sk]|[ap]\.m|e\.g|i\.e"
)
_LANGUAGE_SAMPLE = 10_000


def count(pattern: re.Pattern[str], text: str) -> int:
    # Match by match, so that the window gets its turns during a very long reply.
    return sum(1 for _ in pattern.finditer(text))


def count_words(text: str) -> int:
    """Each Chinese character is a word."""
    return count(_WORD, text)


def count_capital_words(text: str) -> int:
    return sum(token[0].isupper() for token in _TOKEN.finditer(text))


def count_sentences(text: str) -> int:
    return 1 + sum(map(_ends_sentence, _STOP.finditer(text.strip())))


def _ends_sentence(stop: re.Match[str]) -> bool:
    word = stop[1] or ""
    if not word.endswith("."):
        return True
    if word.endswith(".."):
        return False
    word = word[:-1]
    if _ABBREVIATION.fullmatch(word.lower()) or (len(word) == 1 and word.isalpha()):
        return False
    return not (word.isdigit() and stop[2].islower())


def is_in_language(text: str, language: str) -> bool:
    """A text without letters is in no language, and so in no wrong one."""
    from langdetect import LangDetectException

    detector = _detectors().create()
    detector.append(text[:_LANGUAGE_SAMPLE].lower())  # the detector skips words in capitals
    try:
        found: str = detector.detect()
    except LangDetectException:
        return True
    return found.partition("-")[0] == language.lower().partition("-")[0]


@cache
def _detectors() -> Any:
    from langdetect.detector_factory import PROFILES_DIRECTORY, DetectorFactory

    factory = DetectorFactory()
    factory.load_profile(PROFILES_DIRECTORY)
    factory.set_seed(0)
    return factory
