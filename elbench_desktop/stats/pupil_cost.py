"""What a pupil's use of each model would cost in a school year, at the prices of the run."""

from statistics import fmean

from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Results

# A test's own cost would mislead: its answers may be one letter, and its questions a whole book.
QUESTION_TOKENS = 500
ANSWER_TOKENS = 400


def yearly_costs(results: Results, use: PupilUse) -> dict[str, float | None]:
    """USD by model id; None with no price. A model that wrote more in the test pays for it."""
    models, items = results.plan.experiment.models, results.plan.items
    written: dict[str, list[int]] = {model.id: [] for model in models}
    for attempt, outcome in results.outcomes.items():
        if outcome.usage.output_tokens and items[attempt.position].solver.kind == "question":
            written[attempt.model_id].append(outcome.usage.output_tokens)
    costs: dict[str, float | None] = dict.fromkeys(written)
    for model in models:
        if model.price and not (model.simulated or model.pasted):
            answer = max(ANSWER_TOKENS, round(fmean(written[model.id] or [0])))
            each = model.price.of(QUESTION_TOKENS, answer)
            costs[model.id] = each * use.questions_a_week * use.weeks
    return costs
