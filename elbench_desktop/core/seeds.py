"""Randomness and identity that are the same on every machine and in every run."""

import hashlib
from collections.abc import Iterable, Sequence
from operator import itemgetter
from random import Random
from typing import TypeVar

import msgspec

T = TypeVar("T")


def digest(value: object) -> str:
    """A name for a JSON-like value or struct that depends on its content alone."""
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:32]


def seeded(*parts: object) -> Random:
    return Random(digest(parts))


def in_proportion(groups: Iterable[Sequence[T]], random: Random) -> list[T]:
    """Shuffled so that every prefix is a fair sample, holding each group in proportion."""
    placed = [
        ((index + random.random()) / len(group), member)
        for group in groups
        for index, member in enumerate(random.sample(group, len(group)))
    ]
    return [member for _, member in sorted(placed, key=itemgetter(0))]
