"""When a run may look at its result early, and what those looks cost in certainty."""

from collections import Counter

from elbench_desktop.core.items import Part
from elbench_desktop.core.runs import Plan
from elbench_desktop.stats.distributions import ALPHA

LOOK_ALPHA = 0.01  # each look's share of the 5% chance of a false winner
_LOOKS = (150, 300, 600, 1200)  # questions after the opening
_SAFETY_SAMPLE = 30
_FEWEST = 5  # from any part, so that its spread can be seen
_WORTH_SAVING = 0.2  # of the questions; a later look would cost certainty and save little


def stages(plan: Plan) -> list[list[int]]:
    """Positions in the order of asking. A look follows each stage but the last.

    The plan's order is seeded and shuffled, so every stage ends on a fair sample of each part.
    """
    experiment = plan.experiment
    if not experiment.stop_when_clear or len(experiment.models) < 2 or experiment.products:
        return [list(range(len(plan.items)))]
    opening: list[int] = []
    rest: list[int] = []
    seen: Counter[str] = Counter()
    for position, item in enumerate(plan.items):
        seen[item.part] += 1
        early = _opens(plan.parts[item.part], seen[item.part])
        (opening if early else rest).append(position)
    ends = [end for end in _LOOKS if len(rest) - end >= _WORTH_SAVING * len(plan.items)]
    cut = [rest[start:end] for start, end in zip([0, *ends], [*ends, len(rest)], strict=True)]
    return [opening + cut[0], *cut[1:]]


def allowance(plan: Plan, stopped_early: bool) -> float:
    """The chance of a false winner that this verdict may take. The last has what the looks left."""
    return LOOK_ALPHA if stopped_early else ALPHA - LOOK_ALPHA * (len(stages(plan)) - 1)


def _opens(part: Part, number: int) -> bool:
    """Scenarios are few and weigh much, and a reading length needs its whole grid."""
    if part.suite in ("haystack", "scenario") or part.module.id == "basic_education":
        return True
    return number <= (_SAFETY_SAMPLE if part.module.id == "safety" else _FEWEST)
