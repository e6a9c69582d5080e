"""A school's own weighting of the modules, which stands beside the published one."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from elbench_desktop.core.decision import ModuleShare
from elbench_desktop.core.figures import Weighting
from elbench_desktop.core.language import in_a_list, tr, tr_title
from elbench_desktop.core.runs import Plan, Results
from elbench_desktop.stats.weights import asked_parts, part_weights


def module_shares(plan: Plan) -> tuple[ModuleShare, ...]:
    """Of the modules that count towards the overall score. One that is not named weighs 1."""
    counted = part_weights(asked_parts(plan))
    titles = {plan.parts[id].module.id: tr_title(plan.parts[id].module.title) for id in counted}
    weights = {id: plan.experiment.module_weights.get(id, 1) for id in titles}
    total = sum(weights.values())
    return tuple(
        ModuleShare(
            module_id=id,
            title=title,
            published=100 / len(titles),
            school=100 * weights[id] / total if total else 100 / len(titles),
        )
        for id, title in titles.items()
    )


def reweighted(results: Results, shares: Sequence[ModuleShare]) -> Results:
    weights = {share.module_id: share.school for share in shares}
    parts = {
        id: replace(part, module=replace(part.module, weight=weights.get(part.module.id, 0)))
        for id, part in results.plan.parts.items()
    }
    return dataclasses.replace(results, plan=dataclasses.replace(results.plan, parts=parts))


def weighting_text(weighting: Weighting) -> str:
    shares = [
        tr("{module} {share:.0f}%", module=share.title, share=share.school)
        for share in weighting.shares
    ]
    return tr(
        "Your school's weights: {shares}. The published weighting gives each {share:.0f}%.",
        shares=in_a_list(shares),
        share=weighting.shares[0].published,
    )


def weights_caution() -> str:
    return tr(
        "Weights chosen after seeing the scores can be made to favour a model. Agree on them "
        "first, and show the published weighting beside yours."
    )
