"""How far two markers agree, and how much of that is more than chance."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from elbench_desktop.stats.estimates import Estimate, estimate


class Pair(NamedTuple):
    """Two markers' marks for one thing, each from 0 (the lowest of its scale) to 1."""

    first: float
    second: float
    criterion: str = ""
    cluster: str = ""  # pairs that share one are not independent evidence


class Agreement(Struct, frozen=True, kw_only=True):
    pairs: int
    agreement: float  # the share of equal marks
    agreement_interval: tuple[float, float]
    kappa: float | None  # None when both always give the same one mark, as chance would too
    kappa_interval: tuple[float, float] | None


def agreement(pairs: Sequence[Pair]) -> Agreement | None:
    """Cohen's kappa with linear weights, which for pass or fail is his plain kappa.

    Kappa is 1 - (the mean gap) / (the gap by chance). Its 95% interval is that of the mean gap on
    this scale, so a few equal marks give a wide interval, where a bootstrap would give none.
    """
    if not pairs:
        return None
    gaps = [abs(pair.first - pair.second) for pair in pairs]
    equal = _mean([float(gap == 0) for gap in gaps], pairs)
    kappa = interval = None
    if by_chance := _gap_by_chance(pairs):
        gap = _mean(gaps, pairs)
        least, most = gap.interval()
        kappa = round(1 - gap.mean / by_chance, 12) + 0.0  # no "-0.00" from binary fractions
        interval = max(-1.0, 1 - most / by_chance), 1 - least / by_chance
    return Agreement(
        pairs=len(pairs),
        agreement=equal.mean,
        agreement_interval=equal.interval(),
        kappa=kappa,
        kappa_interval=interval,
    )


def _mean(values: Sequence[float], pairs: Sequence[Pair]) -> Estimate:
    clusters = {position: pair.cluster for position, pair in enumerate(pairs) if pair.cluster}
    return estimate(dict(enumerate(values)), clusters, binary=set(values) <= {0, 1})


def _gap_by_chance(pairs: Sequence[Pair]) -> float:
    """Within each criterion, or always giving each its usual mark would look like skill."""
    by_criterion: defaultdict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        by_criterion[pair.criterion].append(pair)
    return fsum(map(_summed_gap_by_chance, by_criterion.values())) / len(pairs)


def _summed_gap_by_chance(pairs: Sequence[Pair]) -> float:
    firsts, seconds = Counter(p.first for p in pairs), Counter(p.second for p in pairs)
    crossed = (abs(a - b) * m * n for a, m in firsts.items() for b, n in seconds.items())
    return fsum(crossed) / len(pairs)
