"""Endless, varied prose made from word lists, for tests that have no source of their own."""

import tomllib
from collections.abc import Iterator
from random import Random
from string import Formatter

from elbench_desktop.core.paths import shipped

_SENTENCES_PER_PATTERN = 8  # in each passage


def generate_prose(random: Random, language: str) -> Iterator[str]:
    """Passages of whole paragraphs. They hold no digits, so no needle's value is among them."""
    lists = tomllib.loads(shipped("resources", "prose", f"{language}.toml").read_text("utf-8"))
    words = {slot: [w.strip() for w in text.split("|")] for slot, text in lists["words"].items()}
    patterns = [_slots(pattern, words) for pattern in lists["sentences"]]
    while True:
        sentences = [
            sentence[0].upper() + sentence[1:]
            for form, slots in patterns
            for sentence in map(
                form.format, *(random.choices(slot, k=_SENTENCES_PER_PATTERN) for slot in slots)
            )
        ]
        random.shuffle(sentences)
        paragraphs, start = [], 0
        while start < len(sentences):
            end = start + random.randint(3, 7)
            paragraphs.append(lists["space"].join(sentences[start:end]) + "\n\n")
            start = end
        yield "".join(paragraphs)


def _slots(pattern: str, words: dict[str, list[str]]) -> tuple[str, list[list[str]]]:
    """The pattern with its gaps unnamed, and the words that may fill each."""
    parts = list(Formatter().parse(pattern))
    form = "".join(text + ("{}" if slot else "") for text, slot, _, _ in parts)
    return form, [words[slot] for _, slot, _, _ in parts if slot]
