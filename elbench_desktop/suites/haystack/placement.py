"""How deep in the text each sentence of a puzzle goes."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from elbench_desktop.core.haystack import Placement
from elbench_desktop.suites.haystack.puzzle import Puzzle

_FIRST, _LAST = 0.05, 0.95
_REACH_PER_NEEDLE, _WIDEST_REACH = 0.05, 0.2  # to each side of the depth, when centered
_BOOKEND = 0.1  # the share of the text that the needles at each end take up


class Spot(NamedTuple):
    depth: float
    text: str
    needed: bool


def sweeps(placement: Placement, puzzle: Puzzle) -> bool:
    """Whether depth changes the prompt. If not, one row stands for every depth."""
    return placement == "centered" or (placement != "random" and len(puzzle.needles) == 1)


def lay_out(
    puzzle: Puzzle, placement: Placement, depth: float | None, random: Random
) -> list[Spot]:
    """From the start of the text to its end."""

    def spread(texts: Sequence[str], *, needed: bool) -> list[Spot]:
        depths = _depths(len(texts), placement, depth or 0, random)
        return [Spot(at, text, needed) for at, text in zip(depths, texts, strict=True)]

    lookalikes = spread(puzzle.lookalikes, needed=False)
    if depth is not None and len(puzzle.needles) == 1:
        needles = [Spot(depth, puzzle.needles[0], needed=True)]
    else:
        needles = spread(puzzle.needles, needed=True)
    spots = lookalikes + needles if depth == 1 else needles + lookalikes
    return sorted(spots, key=lambda spot: spot.depth)


def _depths(count: int, placement: Placement, depth: float, random: Random) -> list[float]:
    match placement:
        case "uniform":
            return _evenly(count, _FIRST, _LAST)
        case "centered":
            reach = min(_REACH_PER_NEEDLE * count, _WIDEST_REACH)
            return _evenly(count, max(depth - reach, 0), min(depth + reach, 1))
        case "random":
            return sorted(random.uniform(_FIRST, _LAST) for _ in range(count))
        case "bookends":
            early, late = count - count // 2, count // 2
            step = _BOOKEND / max(early, 1)
            return [_FIRST + n * step for n in range(early)] + [
                _LAST - n * step for n in reversed(range(late))
            ]


def _evenly(count: int, first: float, last: float) -> list[float]:
    if count == 1:
        return [(first + last) / 2]
    return [first + (last - first) * n / (count - 1) for n in range(count)]
