"""Paired differences between models, corrected for the number of pairs."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from msgspec.structs import replace

from elbench_desktop.core.figures import Comparison
from elbench_desktop.stats.distributions import ALPHA
from elbench_desktop.stats.estimates import combine, estimate
from elbench_desktop.stats.scores import in_points
from elbench_desktop.stats.tallies import Tally

ByModelAndPart = Mapping[str, Mapping[str, Tally]]


def compare(
    model_ids: Sequence[str], tallies: ByModelAndPart, weights: Mapping[str, float]
) -> tuple[Comparison, ...]:
    """Every pair that has marks in common in every part that counts."""
    pairs = [_pair(first, second, tallies, weights) for first, second in combinations(model_ids, 2)]
    corrected = holm([pair.p_value if pair else 1.0 for pair in pairs])
    return tuple(replace(pair, p_value=p) for pair, p in zip(pairs, corrected, strict=True) if pair)


def holm(p_values: Sequence[float]) -> list[float]:
    corrected = [1.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        corrected[index] = min(1.0, highest)
    return corrected


def _pair(
    first: str, second: str, tallies: ByModelAndPart, weights: Mapping[str, float]
) -> Comparison | None:
    strata = []
    questions = 0
    for part_id, weight in weights.items():
        ours, theirs = tallies[first][part_id], tallies[second][part_id]
        other = theirs.item_means
        gaps = {at: mark - other[at] for at, mark in ours.item_means.items() if at in other}
        if not gaps:
            return None
        binary = ours.binary and theirs.binary
        strata.append((weight, estimate(gaps, ours.clusters, binary=binary, lowest=-1)))
        questions += len(gaps)
    if not strata:
        return None
    gap = combine(strata)
    p_value = gap.p_value()
    # One hidden fact must not decide: the lead has to hold on the other evidence too.
    independent = [(weight, one) for weight, one in strata if not one.within_cluster]
    rests_on_one_fact = not independent
    if 0 < len(independent) < len(strata):
        rest = combine(independent)
        rest_p_value = rest.p_value() if rest.mean * gap.mean > 0 else 1.0
        rests_on_one_fact = p_value < ALPHA <= rest_p_value
        p_value = max(p_value, rest_p_value)
    if gap.mean < 0:
        first, second, gap = second, first, gap._replace(mean=-gap.mean)
    return Comparison(
        ahead=first,
        behind=second,
        gap=100 * gap.mean,
        interval=in_points(gap.interval(lowest=-1)),
        p_value=p_value,
        rests_on_one_fact=rests_on_one_fact,
        questions=questions,
    )
