"""A look at the text and the facts that a long-document test would use. Nothing is sent."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from elbench_desktop.app.fields import validated
from elbench_desktop.app.selections import select
from elbench_desktop.core.experiment import HaystackTest
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.tokens import count_tokens
from elbench_desktop.suites.haystack.source import load_source


@dataclass(frozen=True)
class SampleText:
    text: str
    tokens: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class SampleNeedle:
    texts: tuple[str, ...]
    question: str
    answer: str


def sample_text(settings: dict[str, Any], tokens: int, seed: int, home: Path) -> SampleText:
    source = load_source(validated(Haystack, settings | {"context_lengths": [tokens]}), seed, home)
    text = source.index.text[: source.index.offset_after(tokens)]
    return SampleText(text, count_tokens(text), source.notes)


def sample_needles(
    settings: dict[str, Any], count: int, seed: int, home: Path
) -> list[SampleNeedle]:
    one_cell = {"context_lengths": [4000], "depth_percents": [0.5], "trials_per_cell": count}
    test = HaystackTest(haystack=validated(Haystack, settings | one_cell))
    return [
        SampleNeedle(tuple(item.metadata["needle_texts"]), item.prompt, str(item.reference))
        for item in select(test, seed, home).items[:count]
    ]
