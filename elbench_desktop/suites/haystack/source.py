"""The text that needles are hidden in: the user's own, padded as she chooses, or generated."""

from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import seeded
from elbench_desktop.suites.haystack.index import IndexedText
from elbench_desktop.suites.haystack.prose import generate_prose
from elbench_desktop.suites.haystack.sources.documents import read_document
from elbench_desktop.suites.haystack.sources.saved import Shelf
from elbench_desktop.suites.haystack.sources.text import Document


@dataclass(frozen=True, repr=False)
class Source:
    original: str  # all of the user's text; empty when there is none
    index: IndexedText  # long enough for the longest cell
    stored: str  # the same text; one round of it, if it repeats
    language: str
    notes: tuple[str, ...]
    name: str  # empty for generated text
    tokens_per_page: float
    own_pages: bool  # the pages are those of the user's document


def load_source(settings: Haystack, seed: int, home: Path) -> Source:
    longest = max(settings.context_lengths)
    name, document = _chosen(settings, longest, home)
    text = document.text and document.text + "\n\n"
    language = settings.language or document.language
    prose = generate_prose(seeded("prose", seed), language)
    padding = {"repeat": repeat(text), "generated": prose, None: iter(())}[settings.padding]
    index = IndexedText.of(chain([text], padding) if text else prose, longest)
    own_tokens = index.tokens_before(min(len(text), len(index.text)))
    short = own_tokens < longest
    notes = (_padding_note(settings, name, own_tokens),) if text and short else ()
    made_up = not text or (short and settings.padding == "generated")
    return Source(
        original=text,
        index=index,
        stored=index.text if made_up else index.text[: len(text)],
        language=language,
        notes=document.notes + notes,
        name=name,
        tokens_per_page=document.tokens_per_page,
        own_pages=bool(document.pages),
    )


def _chosen(settings: Haystack, tokens: int, home: Path) -> tuple[str, Document]:
    if settings.source and settings.online:
        raise InputError(tr("A test reads one text: give either “source” or “online”, not both."))
    if settings.source:
        return settings.source.name or str(settings.source), read_document(settings.source)
    if settings.online is None:
        return "", Document("")
    from elbench_desktop.suites.haystack.sources.online import fetch

    saved = fetch(settings.online, tokens, settings.language, home)
    credit = tr("The text is from {name} ({credit}).", name=saved.name, credit=saved.credit)
    return saved.name, Document(Shelf(home).text(saved, tokens), notes=(credit,))


def _padding_note(settings: Haystack, name: str, tokens: int) -> str:
    if settings.padding is None:
        raise InputError(
            tr(
                "{file} is {tokens:,} tokens long, but the longest test needs {longest:,}. "
                "Choose shorter lengths or a longer text, or set padding to “repeat” (the text "
                "starts again) or “generated” (made-up prose follows it).",
                file=name,
                tokens=tokens,
                longest=max(settings.context_lengths),
            )
        )
    if settings.padding == "repeat":
        return tr(
            "{file} is {tokens:,} tokens long, so longer tests repeat it. A hidden fact may be "
            "easier to find in a text that repeats.",
            file=name,
            tokens=tokens,
        )
    return tr(
        "{file} is {tokens:,} tokens long, so longer tests go on with made-up prose.",
        file=name,
        tokens=tokens,
    )
