"""The text that needles are hidden in: the user's own, padded as she chooses, or generated."""

import re
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_text
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import seeded
from elbench_desktop.suites.haystack.index import IndexedText
from elbench_desktop.suites.haystack.prose import generate_prose

_NOT_PLAIN_TEXT = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".pages", ".pptx", ".xlsx"}
_SAMPLE_CHARS = 5000
_WIDEST_GAP = " " * 80


@dataclass(frozen=True, repr=False)
class Source:
    original: str  # all of the user's text; empty when there is none
    index: IndexedText  # long enough for the longest cell
    stored: str  # the same text; one round of it, if it repeats
    language: str
    notes: tuple[str, ...] = ()
    name: str = ""  # empty for generated text
    tokens_per_page: float = 500
    own_pages: bool = False  # the pages are those of the user's document


def load_source(settings: Haystack, seed: int, home: Path) -> Source:
    longest = max(settings.context_lengths)
    text = read_document(settings.source) + "\n\n" if settings.source else ""
    language = settings.language or _language_of(text)
    prose = generate_prose(seeded("prose", seed), language)
    if settings.source is None:
        index = IndexedText.of(prose, longest)
        return Source(text, index, index.text, language)

    padding = {"repeat": repeat(text), "generated": prose, None: iter(())}[settings.padding]
    index = IndexedText.of(chain([text], padding), longest)
    own_tokens = index.tokens_before(min(len(text), len(index.text)))
    if own_tokens >= longest:
        return Source(text, index, index.text[: len(text)], language)

    sizes = {"file": settings.source.name, "tokens": own_tokens, "longest": longest}
    if settings.padding is None:
        raise InputError(
            tr(
                "{file} is {tokens:,} tokens long, but the longest test needs {longest:,}. "
                "Choose shorter lengths or a longer text, or set padding to “repeat” (the text "
                "starts again) or “generated” (made-up prose follows it).",
                **sizes,
            )
        )
    if settings.padding == "repeat":
        note = tr(
            "{file} is {tokens:,} tokens long, so longer tests repeat it. A hidden fact may be "
            "easier to find in a text that repeats.",
            **sizes,
        )
        return Source(text, index, index.text[: len(text)], language, (note,))
    note = tr(
        "{file} is {tokens:,} tokens long, so longer tests go on with made-up prose.", **sizes
    )
    return Source(text, index, index.text, language, (note,))


def read_document(path: Path) -> str:
    """The text with plain blank lines between paragraphs, however it was saved."""
    text = "" if path.suffix.lower() in _NOT_PLAIN_TEXT else read_text(path, limits.DOCUMENT_BYTES)
    if path.suffix.lower() in _NOT_PLAIN_TEXT or "\0" in text:
        raise InputError(
            tr(
                "{file} is not a plain text or Markdown file. Save a copy as plain text (.txt) "
                "and choose that.",
                file=path.name,
            )
        )
    text = "\n".join(line.rstrip() for line in text.split("\n")).strip()
    if not text:
        raise InputError(tr("{file} holds no text. Choose another file.", file=path.name))
    return re.sub(f"{_WIDEST_GAP} +", _WIDEST_GAP, re.sub(r"\n\n\n+", "\n\n", text))


def _language_of(text: str) -> str:
    sample = text[:: len(text) // _SAMPLE_CHARS + 1]
    characters, letters = (len(re.findall(kind, sample)) for kind in ("[一-鿿]", "[A-Za-z]"))
    return "zh" if 3 * characters > letters else "en"  # a character says as much as three letters
