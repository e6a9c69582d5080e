"""Paired differences between models, corrected for the number of pairs."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from statistics import fmean, variance

from msgspec.structs import replace

from elbench_desktop.core.figures import Comparison
from elbench_desktop.stats.distributions import ALPHA, t_critical
from elbench_desktop.stats.estimates import Estimate, combine, estimate
from elbench_desktop.stats.scores import in_points
from elbench_desktop.stats.tallies import Tallies, Tally

# How far the gap between two equal models is allowed to swing from one hidden fact to another:
# a standard deviation of 30 points. A few facts cannot measure it, so it is assumed.
_FACT_VARIANCE = 0.3**2


def compare(
    model_ids: Sequence[str],
    tallies: Tallies,
    weights: Mapping[str, float],
    haystacks: Collection[str] = (),
    alpha: float = ALPHA,
) -> tuple[Comparison, ...]:
    """Every pair that has marks in common in every part that counts."""
    pairs = [
        _pair(first, second, tallies, weights, haystacks, alpha)
        for first, second in combinations(model_ids, 2)
    ]
    corrected = holm([pair.p_value if pair else 1.0 for pair in pairs])
    worst = holm([_at_worst(pair, tallies, weights, haystacks, alpha) for pair in pairs])
    return tuple(
        replace(pair, p_value=p, worst_p_value=at_worst)
        for pair, p, at_worst in zip(pairs, corrected, worst, strict=True)
        if pair
    )


def _at_worst(
    pair: Comparison | None,
    tallies: Tallies,
    weights: Mapping[str, float],
    haystacks: Collection[str],
    alpha: float,
) -> float:
    """The p-value with the leader's unmarked answers all wrong, and the other's all right.

    A model is cut off where it struggles, so the questions that both have a mark for flatter it.
    """
    if pair is None:
        return 1.0
    marks = {pair.ahead: 0.0, pair.behind: 1.0}
    if not any(tallies[model][part].unmarked for model in marks for part in weights):
        return pair.p_value
    filled = {
        model: {part: tallies[model][part].filled(mark) for part in weights}
        for model, mark in marks.items()
    }
    worst = _pair(pair.ahead, pair.behind, filled, weights, haystacks, alpha)
    return worst.p_value if worst and worst.ahead == pair.ahead else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    corrected = [1.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        corrected[index] = min(1.0, highest)
    return corrected


def _pair(
    first: str,
    second: str,
    tallies: Tallies,
    weights: Mapping[str, float],
    haystacks: Collection[str],
    alpha: float,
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
        one = estimate(gaps, ours.clusters, binary=binary, lowest=-1)
        if part_id in haystacks and one.units < len(gaps):
            one = _with_few_facts(one, estimate(gaps, {}, binary=binary, lowest=-1), gaps, ours)
        strata.append((weight, one))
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
        rests_on_one_fact = p_value < alpha <= rest_p_value
        p_value = max(p_value, rest_p_value)
        # Unless it is so large that another fact would hardly undo it.
        cautious = combine([(w, one._replace(within_cluster=None)) for w, one in strata])
        if rests_on_one_fact and cautious.p_value() < alpha:
            gap, p_value = cautious, cautious.p_value()
    if gap.mean < 0:
        first, second, gap = second, first, gap._replace(mean=-gap.mean)
    return Comparison(
        ahead=first,
        behind=second,
        gap=100 * gap.mean,
        interval=in_points(gap.interval(lowest=-1, alpha=alpha)),
        p_value=p_value,
        rests_on_one_fact=rests_on_one_fact,
        questions=questions,
    )


def _with_few_facts(
    by_fact: Estimate, by_cell: Estimate, gaps: Mapping[int, float], group: Tally
) -> Estimate:
    """The luck of the cells plus an allowance for the facts, where that says more than they do."""
    facts: dict[str | int, list[float]] = {}
    for at, gap in gaps.items():
        facts.setdefault(group.clusters.get(at, at), []).append(gap)
    seen = variance(map(fmean, facts.values())) if len(facts) > 1 else 0.0
    allowed = by_cell.variance + max(_FACT_VARIANCE, seen) / len(facts)
    degrees = by_cell.degrees * (allowed / (allowed - _FACT_VARIANCE / len(facts))) ** 2
    degrees = min(degrees, len(gaps) ** 2)
    if t_critical(degrees) ** 2 * allowed < t_critical(by_fact.degrees) ** 2 * by_fact.variance:
        return by_fact._replace(variance=allowed, degrees=degrees)
    return by_fact
