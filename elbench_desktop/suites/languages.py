"""Telling Chinese from English, to word an instruction or a needle like the text around it."""

import re

CHINESE = re.compile(r"[\u4e00-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_STRETCHES, _STRETCH_CHARS = 100, 100  # what is read of a long text


def text_language(text: str) -> str:
    """By words: an English text may quote Chinese, and a Chinese one may be full of x and y."""
    if text.isascii():
        return "en"
    if len(text) > _STRETCHES * _STRETCH_CHARS:
        starts = range(0, len(text), len(text) // _STRETCHES)
        text = " ".join(text[start : start + _STRETCH_CHARS] for start in starts)
    return "zh" if len(CHINESE.findall(text)) > len(_LATIN_WORD.findall(text)) else "en"
