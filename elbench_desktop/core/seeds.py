"""Randomness and identity that are the same on every machine and in every run."""

import hashlib
from random import Random

import msgspec


def digest(value: object) -> str:
    """A name for a JSON-like value or struct that depends on its content alone."""
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:32]


def seeded(*parts: object) -> Random:
    return Random(digest(parts))
