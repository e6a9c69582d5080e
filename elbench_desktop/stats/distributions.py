"""Student's t and Wilson's interval, small enough to spare the app SciPy's size and start-up."""

from functools import lru_cache
from math import exp, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist

ALPHA = 0.05


def z_critical(alpha: float = ALPHA) -> float:
    """The normal distribution's two-sided point."""
    return NormalDist().inv_cdf(1 - alpha / 2)


def wilson(rate: float, n: float, alpha: float = ALPHA) -> tuple[float, float]:
    z = z_critical(alpha)
    pull = z * z / n
    centre = (rate + pull / 2) / (1 + pull)
    margin = z * sqrt(max(rate * (1 - rate), 0) / n + pull / (4 * n)) / (1 + pull)
    return max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))


def t_p_value(t: float, degrees: float) -> float:
    """The chance of a value at least as far from 0 as `t`."""
    x = degrees / (degrees + t * t)
    if x >= 1:
        return 1.0
    a, b = degrees / 2, 0.5
    scale = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x))
    if x < (a + 1) / (a + b + 2):
        return scale * _beta_fraction(a, b, x) / a
    return 1 - scale * _beta_fraction(b, a, 1 - x) / b


@lru_cache(maxsize=1024)
def t_critical(degrees: float, alpha: float = ALPHA) -> float:
    """The two-sided point. The tail is convex, so Newton's method climbs safely from z."""
    height = lgamma((degrees + 1) / 2) - lgamma(degrees / 2) - log(degrees * pi) / 2
    t = z_critical(alpha)
    for _ in range(50):
        density = exp(height - (degrees + 1) / 2 * log1p(t * t / degrees))
        step = (t_p_value(t, degrees) - alpha) / (2 * density)
        t += step
        if abs(step) < 1e-8:
            break
    return t


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method."""
    upper, lower = 1.0, 1 / (1 - (a + b) * x / (a + 1))
    value = lower
    for m in range(1, 1000):
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            upper, lower = 1 + term / upper, 1 / (1 + term * lower)
            value *= upper * lower
        if abs(upper * lower - 1) < 1e-13:
            break
    return value
