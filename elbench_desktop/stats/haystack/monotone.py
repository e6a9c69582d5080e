"""Where a score that can only fall with length drops under 85% of its first value."""

from collections.abc import Sequence
from math import exp, lgamma, log
from typing import NamedTuple

from elbench_desktop.stats.distributions import ALPHA, z_critical

KEPT = 0.85
_SLIPS = 0.05  # the share of answers that a reader may lose at any length without having a limit
_TINY = 1e-9


class Point(NamedTuple):
    mean: float
    answers: int


def fit(points: Sequence[Point]) -> list[float]:
    """The closest never-rising curve, by pooling adjacent violators."""
    blocks: list[tuple[float, int, int]] = []  # sum of marks, answers, points
    for mean, count in points:
        total, width = mean * count, 1
        while blocks and blocks[-1][0] / blocks[-1][1] < total / count:
            before = blocks.pop()
            total, count, width = total + before[0], count + before[1], width + before[2]
        blocks.append((total, count, width))
    return [total / count for total, count, width in blocks for _ in range(width)]


def last_held(points: Sequence[Point]) -> int:
    """The index of the last point that holds. A fall that a few slips explain is no fall."""
    fitted = fit(points)
    held = sum(value >= KEPT * fitted[0] - _TINY for value in fitted)
    rest = points[held:]
    lost = sum((1 - point.mean) * point.answers for point in rest)
    slip = 1 - (1 - _SLIPS) * fitted[0]
    if not rest or _at_least(round(lost), sum(point.answers for point in rest), slip) >= ALPHA:
        return len(points) - 1
    return held - 1


def plausible(points: Sequence[Point]) -> tuple[int, int]:
    """The first and last index that could be the last to hold, by profile likelihood at 95%."""
    first = fit(points)[0]
    starts = {first, *(step / 20 for step in range(6, 21))}
    fits = []
    for held in range(1, len(points) + 1):
        before, after = fit(points[1:held]), fit(points[held:])
        curves = (
            [
                start,
                *(min(start, max(value, KEPT * start)) for value in before),
                *(min(value, KEPT * start) for value in after),
            ]
            for start in starts
        )
        fits.append(max(_log_likelihood(points, curve) for curve in curves))
    near = [at for at, value in enumerate(fits) if 2 * (max(fits) - value) <= z_critical() ** 2]
    near.append(last_held(points))
    return min(near), max(near)


def _log_likelihood(points: Sequence[Point], curve: Sequence[float]) -> float:
    return sum(
        count * (mean * log(rate + _TINY) + (1 - mean) * log(1 - rate + _TINY))
        for (mean, count), rate in zip(points, curve, strict=True)
    )


def _at_least(k: int, n: int, chance: float) -> float:
    """The binomial distribution's upper tail."""
    ways = (lgamma(n + 1) - lgamma(i + 1) - lgamma(n - i + 1) for i in range(k, n + 1))
    return sum(
        exp(way + i * log(chance) + (n - i) * log(1 - chance + _TINY))
        for i, way in enumerate(ways, start=k)
    )
