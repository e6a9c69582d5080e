"""Correcting a judge's mean by a person's marks on a random sample: prediction-powered inference.

The usual interval rests on the spread of the disagreements, so it shrinks to nothing when none
was seen. Here the correction is two shares, each with Wilson's interval: of the credit that the
judge gave, the share that the person takes away; and of the credit that it withheld, the share
that she gives. For pass or fail, this is the estimate stratified by the judge's mark.
"""

from collections.abc import Sequence
from math import fsum, hypot

from elbench_desktop.core.reviews import Corrected
from elbench_desktop.stats.distributions import wilson
from elbench_desktop.stats.scores import in_points

Marked = Sequence[tuple[float, float]]  # the judge's mark and the person's, from 0 to 1

# Wilson's interval is too short when a share rests on one or two slips. The continuity correction
# mends that: it moves the count this far towards each end.
_SLACK = 0.5


def corrected(judged: Sequence[float], marked: Marked, skipped: Sequence[float] = ()) -> Corrected:
    """`judged` holds all the judge's marks, and `skipped` those on the answers she passed over.

    She may skip just the answers that the judge gets wrong, so they count as 0 for the interval's
    lower end and as full marks for its upper end.
    """
    mean, answers = fsum(judged) / len(judged), len(judged)
    low = _estimate(mean, answers, [*marked, *((mark, 0.0) for mark in skipped)])[1]
    high = _estimate(mean, answers, [*marked, *((mark, 1.0) for mark in skipped)])[2]
    value = min(high, max(low, _estimate(mean, answers, marked)[0]))
    return Corrected(
        answers=answers,
        marks=len(marked),
        skipped=len(skipped),
        judged=100 * mean,
        value=100 * value,
        interval=in_points((low, high)),
    )


def _estimate(mean: float, answers: int, marked: Marked) -> tuple[float, float, float]:
    """The value and its two ends. The shares' margins add as squares (Zou and Donner's MOVER)."""
    given = fsum(judge for judge, _ in marked)
    taken = fsum(max(0.0, judge - own) for judge, own in marked)
    added = fsum(max(0.0, own - judge) for judge, own in marked)
    loss, less_loss, more_loss = _share(taken, given, mean * answers)
    gain, less_gain, more_gain = _share(added, len(marked) - given, (1 - mean) * answers)
    value = mean + (gain - loss) / answers
    low = value - hypot(more_loss, less_gain) / answers
    high = value + hypot(less_loss, more_gain) / answers
    return value, max(0.0, low), min(1.0, high)


def _share(changed: float, seen: float, credit: float) -> tuple[float, float, float]:
    """How much of all the `credit` she would change, and the margins below and above that."""
    unseen = credit - seen
    if seen < 1e-9:
        return 0.0, 0.0, credit
    if unseen < 1e-9:
        return changed, 0.0, 0.0
    rate, worth = min(1.0, changed / seen), seen * credit / unseen  # sampled without replacement
    low = wilson(max(0.0, rate - _SLACK / seen), worth)[0]
    high = wilson(min(1.0, rate + _SLACK / seen), worth)[1]
    return rate * credit, (rate - low) * credit, (high - rate) * credit
