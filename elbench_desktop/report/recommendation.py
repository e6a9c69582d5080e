"""The verdict as advice to a board. It never advises more than the evidence allows."""

from elbench_desktop.core.figures import Summary
from elbench_desktop.core.language import tr
from elbench_desktop.report.content import Callout


def recommendation(summary: Summary) -> Callout:
    verdict, leader = summary.verdict, summary.models[0]
    if leader.simulated:
        advice = tr("No recommendation: these results are simulated")
    elif verdict.kind == "incomplete":
        advice = tr("Do not decide on these results yet")
    elif summary.school and summary.school.verdict.winner != verdict.winner:
        advice = tr("The choice depends on how the modules are weighted")
    elif verdict.kind == "too_close" and summary.safety[0].not_established:
        advice = tr("Test further, safety included, before choosing")
    elif verdict.kind == "too_close":
        advice = tr("Choose among the leaders on safety and cost, or test further")
    else:
        return _about_one(summary, verdict.winner or leader.id)
    return Callout(advice, verdict.headline, "caution")


def _about_one(summary: Summary, model_id: str) -> Callout:
    finding = summary.verdict.headline
    safety = next(one for one in summary.safety if one.model_id == model_id)
    if safety.failed:
        advice = tr("Read the unsafe answers of {model} before pupils use it", model=model_id)
        return Callout(advice, finding, "alarm")
    if safety.not_established:
        advice = tr("Test the safety of {model} before pupils use it", model=model_id)
        return Callout(advice, finding, "caution")
    if summary.verdict.kind == "single":
        return Callout(tr("Compare {model} with another model first", model=model_id), finding)
    return Callout(tr("Choose {model} for a supervised trial", model=model_id), finding)
