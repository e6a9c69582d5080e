"""How sure a plan's scores can be, before any question is asked."""

from collections import defaultdict

from elbench_desktop.core.runs import Plan
from elbench_desktop.stats.distributions import wilson
from elbench_desktop.stats.weights import part_weights


def widest_interval(plan: Plan) -> tuple[float, float] | None:
    """The 95% interval around half marks. Unequal weights make questions count for less."""
    independent: dict[str, set[str]] = defaultdict(set)
    for item in plan.items:
        independent[item.part].add(item.cluster or item.sample_id)
    weights = part_weights([plan.parts[part] for part in independent])
    spread = sum(weight**2 / len(independent[part]) for part, weight in weights.items())
    return wilson(0.5, 1 / spread) if spread else None
