"""From tallies to a score: its interval, its range, and whether it may be given at all."""

from collections import Counter
from collections.abc import Mapping, Sequence

from elbench_desktop.core.figures import Score
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import in_a_list, tr, tr_title
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from elbench_desktop.stats.distributions import ALPHA
from elbench_desktop.stats.estimates import combine
from elbench_desktop.stats.tallies import Tally
from elbench_desktop.stats.weights import part_weights
from elbench_desktop.stats.wording import status_counts

MOST_UNMARKED = 0.05 + 1e-9  # exactly 5% is allowed, whatever the rounding
HALTED = (RunState.PAUSED, RunState.CANCELLED)

Strata = Sequence[tuple[float, Tally]]


def strata_of(
    parts: Sequence[Part], weights: Mapping[str, float], tallies: Mapping[str, Tally]
) -> Strata:
    return [(weights.get(part.id, 0), tallies.get(part.id) or Tally(0, {})) for part in parts]


def unfinished_text(state: RunState) -> str:
    return tr("The run is {state} and has not finished.", state=state.label)


def score(strata: Strata, state: RunState, withheld: str = "") -> Score:
    """A stratum of weight 0 shows in the counts alone. An empty tally stands for an absent one."""
    counts = Counter(status for _, tally in strata for status in tally.unmarked)
    counts[Status.GRADED] = sum(len(tally.marks) for _, tally in strata)
    skipped = sum(tally.skipped for _, tally in strata)
    counts[Status.TOO_LONG] -= skipped
    counted = [(weight, tally) for weight, tally in strata if weight]
    if state is RunState.RUNNING:
        counted = [(w, tally) for w, tally in counted if tally.attempts or not tally.planned]
    low, high = _range(counted, with_waiting=state in HALTED)
    withheld = withheld or _cause_to_withhold(counted, state, high - low)
    marked = [(weight, tally.estimate) for weight, tally in counted if tally.marks]
    whole = combine(marked) if marked else None
    given = None if withheld else whole
    alpha = min((tally.alpha for _, tally in strata), default=ALPHA)
    return Score(
        value=100 * given.mean if given else None,
        withheld=withheld,
        marked_mean=100 * whole.mean if whole else None,
        interval=in_points(given.interval(alpha=alpha)) if given else None,
        range=in_points((low, high)),
        counts={status: counts[status] for status in Status if counts[status]},
        waiting=sum(tally.waiting for _, tally in strata),
        skipped=skipped,
        not_needed=sum(tally.not_needed for _, tally in strata),
    )


def score_of(
    parts: list[Part], tallies: Mapping[str, Tally], state: RunState, *, headline: bool = False
) -> Score:
    weights = part_weights(parts)
    withheld = ""
    if missing := [tr_title(part.title) for part in parts if part.missing and part.id in weights]:
        withheld = tr("Part of the test is not installed: {parts}.", parts=in_a_list(missing))
    elif parts and not weights:
        withheld = tr("A search for the limit gives a reading length in place of a score.")
    elif headline and state in HALTED:
        withheld = unfinished_text(state)
    return score(strata_of(parts, weights, tallies), state, withheld)


def score_so_far(group: Tally) -> Score:
    """A cell or a point shows the answers so far, in a paused run too; only headlines wait."""
    return score([(1, group)], RunState.RUNNING)


def in_points(ends: tuple[float, float]) -> tuple[float, float]:
    return 100 * ends[0], 100 * ends[1]


def _range(strata: Strata, *, with_waiting: bool) -> tuple[float, float]:
    """The score had every answer without a mark been wrong, and had every one been right."""
    if not strata:
        return 0.0, 1.0
    low = unknown = 0.0
    for weight, tally in strata:
        earned, unmarked = _shares(tally, with_waiting=with_waiting)
        low += weight * earned
        unknown += weight * unmarked
    total = sum(weight for weight, _ in strata)
    return low / total, min(1.0, (low + unknown) / total)


def _shares(tally: Tally, *, with_waiting: bool) -> tuple[float, float]:
    """Of a stratum's full marks, the share earned and the share that has no mark."""
    if not tally.marks:
        return 0, 1
    if with_waiting or not (tally.waiting or tally.not_needed):
        return sum(tally.marks) / tally.planned, 1 - len(tally.marks) / tally.planned
    # Items weigh equally, however many of their trials are in so far.
    tried = Counter([attempt.position for attempt in tally.attempts])
    marked = Counter(tally.positions)
    earned = sum([mean * marked[at] / tried[at] for at, mean in tally.item_means.items()])
    unmarked = sum([1 - marked[at] / count for at, count in tried.items()])
    return earned / len(tried), unmarked / len(tried)


def _cause_to_withhold(strata: Strata, state: RunState, unknown_share: float) -> str:
    done = sum(len(tally.attempts) for _, tally in strata)
    if not done:
        if strata and not any(tally.planned for _, tally in strata):
            return tr("It was not asked these questions.")
        return tr("There are no answers yet.")
    if state in HALTED and any(tally.waiting for _, tally in strata):
        return unfinished_text(state)
    unmarked = Counter(status for _, tally in strata for status in tally.unmarked)
    figures = {
        "count": f"{unmarked.total():,}",
        "done": f"{done:,}",
        "causes": status_counts(unmarked),
    }
    if unmarked.total() > MOST_UNMARKED * done:
        return tr("No mark for {count} of {done} answers ({causes}).", **figures)
    if any(not tally.marks for _, tally in strata):
        return tr("One part of the test has no marked answer.")
    if unknown_share > MOST_UNMARKED:
        return tr("Answers with no mark ({causes}) carry over 5% of the score.", **figures)
    return ""
