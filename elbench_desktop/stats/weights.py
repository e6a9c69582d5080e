"""How much each part counts: by its own weight within a module, and modules equally."""

from collections.abc import Iterable

from elbench_desktop.core.items import Module, Part
from elbench_desktop.core.runs import Plan


def by_module(parts: Iterable[Part]) -> dict[Module, list[Part]]:
    modules: dict[Module, list[Part]] = {}
    for part in parts:
        modules.setdefault(part.module, []).append(part)
    return modules


def asked_parts(plan: Plan) -> list[Part]:
    """The parts that have items, or would have if they were installed."""
    sampled = {item.part for item in plan.items}
    return [part for part in plan.parts.values() if part.missing or part.id in sampled]


def haystack_parts(plan: Plan) -> list[Part]:
    return [part for part in asked_parts(plan) if part.suite == "haystack"]


def part_weights(parts: list[Part]) -> dict[str, float]:
    """Shares that sum to 1, by part id. Extras count only where there is nothing else.

    A searched part never counts: each model is asked other cells, most of them near its limit.
    """
    parts = [part for part in parts if not part.searched]
    modules = by_module([part for part in parts if part.weight] or parts)
    total = sum(module.weight for module in modules)
    return {
        part.id: (part.weight or 1) / sum(p.weight or 1 for p in members) * module.weight / total
        for module, members in modules.items()
        if module.weight
        for part in members
    }
