"""Telling Chinese from English, to word an instruction or a needle like the text around it."""

import re

CHINESE = re.compile(r"[\u4e00-\u9fff]")
_LATIN_LETTER = re.compile(r"[A-Za-z]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_SAMPLE_CHARS = 5000


def question_language(text: str) -> str:
    """By words: an English question may quote Chinese, and a Chinese one is full of x and y."""
    if text.isascii():
        return "en"
    return "zh" if len(CHINESE.findall(text)) > len(_LATIN_WORD.findall(text)) else "en"


def document_language(text: str) -> str:
    """By letters, since a sample from all through a long text holds no whole words."""
    sample = text[:: len(text) // _SAMPLE_CHARS + 1]
    characters, letters = len(CHINESE.findall(sample)), len(_LATIN_LETTER.findall(sample))
    return "zh" if 3 * characters > letters else "en"  # a character says as much as 3 letters
