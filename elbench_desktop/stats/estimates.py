"""Means and their uncertainty, within one stratum and across weighted strata."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from elbench_desktop.stats.distributions import ALPHA, t_critical, t_p_value, wilson

_NO_SPREAD = 1e-12
_KNOWN = 1e6  # the degrees of freedom of a variance that is a bound and not an estimate


class Estimate(NamedTuple):
    mean: float
    variance: float  # of the mean
    degrees: float
    units: int  # independent pieces of evidence
    wilson_n: float | None = None  # set where Wilson's interval fits better than t
    # Set where all items share one cluster: the variance and degrees for that cluster alone.
    within_cluster: tuple[float, float] | None = None
    on_a_scale: bool = False  # one stratum of marks between right and wrong

    def interval(self, lowest: float = 0.0, alpha: float = ALPHA) -> tuple[float, float]:
        if self.wilson_n:
            return wilson(self.mean, self.wilson_n, alpha)
        t = t_critical(self.degrees, alpha)
        # Marks on a scale are lopsided, and a small sample often lacks the rare bad one. So each
        # end of the interval allows for one more mark at that end of the scale.
        low, high = (self._with_one_more(end) if self.on_a_scale else self for end in (0, 1))
        return (
            max(lowest, low.mean - t * sqrt(low.variance)),
            min(1.0, high.mean + t * sqrt(high.variance)),
        )

    def _with_one_more(self, mark: float) -> "Estimate":
        n, shift = self.units, (mark - self.mean) / (self.units + 1)
        variance = self.variance * (n - 1) / (n + 1) + shift**2
        return self._replace(mean=self.mean + shift, variance=variance)

    def p_value(self) -> float:
        return t_p_value(self.mean / sqrt(self.variance), self.degrees)


def estimate(
    values: Mapping[int, float], clusters: Mapping[int, str], *, binary: bool, lowest: float = 0.0
) -> Estimate:
    """One stratum, from a value per item between `lowest` and 1; a difference has `lowest` -1.

    `binary` says that every answer behind the values was simply right or wrong.
    """
    n = len(values)
    mean = sum(values.values()) / n
    residuals, even_units = _residuals(values, clusters, mean)
    units = len(residuals)
    if units == 1:
        widest = (1 - lowest) ** 2 / 4
        alone = estimate(values, {}, binary=binary, lowest=lowest) if n > 1 else None
        within = (alone.variance, alone.degrees) if alone else None
        return Estimate(mean, widest, _KNOWN, 1, 1 if lowest == 0 else None, within)
    squares = sum([residual * residual for residual in residuals]) / n**2
    variance = squares * units / (units - 1)
    if not binary and variance > _NO_SPREAD:
        return Estimate(mean, variance, units - 1, units, on_a_scale=lowest == 0)
    if lowest < 0 and units < n and variance > _NO_SPREAD:
        # Between equal models gaps are symmetric, so t nearly holds even with few clusters. The
        # spread between items is added, because a few clusters can agree by luck.
        unclustered = estimate(values, {}, binary=binary, lowest=lowest)
        return Estimate(mean, variance + unclustered.variance, units - 1, units)
    # A few like answers do not show that there is no spread, so the spread is taken as if more had
    # come at each end of the scale: two for a score (Agresti-Coull), one for a gap (Bonett-Price).
    extra = 2 if lowest == 0 else 1
    padded_mean = (mean * even_units + extra * (lowest + 1)) / (even_units + 2 * extra)
    padded_squares = even_units * (squares * even_units + mean**2) + extra * (lowest**2 + 1)
    padded = padded_squares / (even_units + 2 * extra) - padded_mean**2
    variance = max(variance, padded / even_units)
    wilson_n = max(even_units, mean * (1 - mean) / variance) if binary else even_units
    return Estimate(mean, variance, units - 1, units, wilson_n if lowest == 0 else None)


def _residuals(
    values: Mapping[int, float], clusters: Mapping[int, str], mean: float
) -> tuple[list[float], float]:
    """Each cluster's summed distance from the mean, and how many equal clusters they are worth."""
    if not clusters:
        return [value - mean for value in values.values()], len(values)
    groups: dict[str | int, list[float]] = {}
    for position, value in values.items():
        groups.setdefault(clusters.get(position, position), []).append(value)
    even_units = len(values) ** 2 / sum(len(group) ** 2 for group in groups.values())
    return [sum(group) - mean * len(group) for group in groups.values()], even_units


def combine(strata: Sequence[tuple[float, Estimate]]) -> Estimate:
    """The weighted mean, with Welch-Satterthwaite degrees of freedom.

    Beside independent evidence, a stratum that is one cluster counts as a fixed part of the
    test. Its spread between clusters is unknown, and the bound on it would drown out the rest.
    """
    if len(strata) == 1:
        return strata[0][1]
    total = sum(weight for weight, _ in strata)
    fixed = not all(one.within_cluster for _, one in strata)
    shares = []
    for weight, one in strata:
        spread, degrees = (fixed and one.within_cluster) or (one.variance, one.degrees)
        shares.append(((weight / total) ** 2 * spread, degrees))
    variance = sum(share for share, _ in shares)
    return Estimate(
        mean=sum(weight * one.mean for weight, one in strata) / total,
        variance=variance,
        degrees=min(_KNOWN, variance**2 / sum(share**2 / degrees for share, degrees in shares)),
        units=sum(one.units for _, one in strata),
    )
