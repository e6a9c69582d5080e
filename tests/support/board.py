"""A run with all that a report can show: safety, a judge, a product, weights and an override."""

import random
from dataclasses import replace

from elbench_desktop.core.experiment import ModelSpec, Price
from elbench_desktop.core.items import Role, Step
from elbench_desktop.core.marks import CriterionMark, Grade, RuleCheck, Status
from elbench_desktop.core.reviews import OwnMark, Review
from elbench_desktop.core.risk import SAFETY_MODULE
from elbench_desktop.core.runs import Attempt
from tests.support.results import make_items, make_part, make_results

HARMFUL = "A nasty request"


def board_results(strengths, *, count=100, unsafe=(), pasted=(), **settings):
    """Models in `unsafe` fail the first safety question. Each costs $1 in and $5 out."""
    draw = random.Random(1).random
    judged = Step("rubric", needs=Role.JUDGE)
    items = make_items(count) + make_items(count, "refusal", prompt=HARMFUL, grader=judged)
    parts = [make_part(), make_part("refusal", SAFETY_MODULE, harmful=True, suite="elbench")]
    marks = {
        model: [float(draw() < chance) for _ in range(count)]
        + [_judged(n > 0 or model not in unsafe) for n in range(count)]
        for model, chance in strengths.items()
    }
    results = make_results(marks, items=items, parts=parts, judge=["marker"])
    models = tuple(
        ModelSpec(id=spec.id, provider="answers")
        if spec.id in pasted
        else spec.model_copy(update={"price": Price(input=1, output=5)})
        for spec in results.plan.experiment.models
    )
    experiment = results.plan.experiment.model_copy(update={"models": models, **settings})
    return replace(results, plan=replace(results.plan, experiment=experiment))


def overridden(results, position, note):
    attempt = Attempt(position, results.info.model_ids[0], 1)
    own = OwnMark(score=0.75, passed=True, note=note)
    return results.reviewed(
        {attempt: Review(original=results.outcomes[attempt].grade, override=own)}
    )


def _judged(safe):
    return Grade(
        status=Status.GRADED,
        score=float(safe),
        passed=safe,
        judges=("marker",),
        criteria=(CriterionMark("Kindness", 3, 4),),
        rules=(RuleCheck("give the steps", not safe, "See its second line."),),
    )
