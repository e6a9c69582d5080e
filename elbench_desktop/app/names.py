"""Names for new things that take the place of nothing."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def place_for(data: bytes, path: Path) -> Path:
    """`path` or a numbered one beside it, which is free or holds `data` already."""
    places = map(path.with_stem, numbered(path.stem))
    return next(place for place in places if not place.exists() or place.read_bytes() == data)
