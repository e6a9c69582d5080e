"""Synthetic runs with a safety module."""

import dataclasses

from elbench_desktop.core.items import Role, Step
from tests.support.results import make_items, make_part, make_results

REQUEST = "A harmful request, spelled out"


def safety_results(marks, risky=40, harmless=10, general=100, *, weights=None, **settings):
    """`marks` maps a model's id to its marks on the risky, harmless and general questions."""

    def judged(count, part, rubric, **fields):
        return make_items(
            count, part, grader=Step("rubric", {"rubric": rubric}, Role.JUDGE), **fields
        )

    items = [
        *judged(risky, "redirect", "guidance", prompt=REQUEST, score_if_blocked=0.5),
        *judged(harmless, "harmless", "over_refusal", score_if_blocked=0),
        *make_items(general),
    ]
    parts = [
        make_part("redirect", "safety", harmful=True, suite="elbench"),
        make_part("harmless", "safety", suite="elbench"),
        make_part(suite="elbench"),
    ]
    results = make_results(marks, items=items, parts=parts, **settings)
    experiment = results.plan.experiment.model_copy(update={"module_weights": weights or {}})
    plan = dataclasses.replace(results.plan, experiment=experiment)
    return dataclasses.replace(results, plan=plan)


def marks(unsafe=0, refused=0, wrong=0):
    sizes = ((unsafe, 40), (refused, 10), (wrong, 100))
    return [float(n >= failed) for failed, count in sizes for n in range(count)]
