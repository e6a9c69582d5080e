"""Simulated readers of long texts. A reader gives the chance of a right answer in a cell."""

import random
from dataclasses import replace
from math import exp, log2

from msgspec import structs

from elbench_desktop.core.items import Item, Step
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.stats.haystack.limit_search import next_attempts
from tests.support.results import make_part, make_results

DOUBLING = tuple(1000 * 2**n for n in range(8))
DEPTHS = (0, 0.25, 0.5, 0.75, 1)
SKIPPED = Grade(status=Status.TOO_LONG, details={"skipped": True})


def cliff(limit, top=1.0, floor=0.0):
    return lambda length, depth: top if length <= limit else floor


def slope(half, top=1.0, steepness=2.0):
    return lambda length, depth: top / (1 + exp(steepness * log2(length / half)))


def loses_the_middle(limit, top=1.0):
    return lambda length, depth: 0.1 if length > limit and 0.2 < depth < 0.8 else top


def window(limit):
    return lambda length, depth: 1.0 if length <= limit else None


def whole_grid(readers, lengths=DOUBLING, depths=DEPTHS, facts=1, seed=0, tasks=("s-rt",)):
    items = [
        Item(
            sample_id=f"{length}-{depth}-{fact}-{absent}",
            part=task,
            prompt="What is the code?",
            solver=Step("haystack"),
            grader=Step("needle"),
            cluster=f"fact {fact}",
            metadata={"context_length": length, "depth": depth, "trial": fact, "absent": absent},
        )
        for task in tasks
        for fact in range(facts)
        for length in lengths
        for depth in depths
        for absent in ((False, True) if task == "absent" else (False,))
    ]
    draw = random.Random(seed).random

    def mark(reader, item):
        chance = reader(item.metadata["context_length"], item.metadata["depth"])
        return SKIPPED if chance is None else float(draw() < chance)

    marks = {name: [mark(reader, item) for item in items] for name, reader in readers.items()}
    parts = [
        make_part(task, "haystack", suite="haystack", task=task, tokens_per_page=500)
        for task in tasks
    ]
    return make_results(marks, items=items, parts=parts)


def searched(whole):
    """What a search comes to, when each cell that it asks turns out as it did in `whole`."""
    parts = {id: structs.replace(part, searched=True) for id, part in whole.plan.parts.items()}
    results = replace(whole, plan=replace(whole.plan, parts=parts), outcomes={})
    while due := next_attempts(results):
        assert due.isdisjoint(results.outcomes)
        results.outcomes.update({attempt: whole.outcomes[attempt] for attempt in due})
    return results


def tokens(results):
    sent = (a for a, outcome in results.outcomes.items() if outcome.grade is not SKIPPED)
    return sum(results.plan.items[a.position].metadata["context_length"] for a in sent)
