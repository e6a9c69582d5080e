"""Finding the same question, and the same answer, in two runs."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Results
from elbench_desktop.core.seeds import digest

Answers = dict[Attempt, Outcome]


@dataclass
class Paired:
    """One model of each run, on the questions that both were asked."""

    before: ModelSpec
    after: ModelSpec
    answers: dict[int, tuple[Answers, Answers]] = field(default_factory=dict)  # by later position
    reused: int = 0


def shared_positions(before: Plan, after: Plan) -> dict[int, int]:
    """The earlier position of each later question that asks the same and has the same key."""
    old, new = _contents(before), _contents(after)
    shared: dict[int, int] = {}
    # Ids only settle which copy of a repeated question goes with which.
    for by_id in (True, False):
        taken = set(shared.values())
        free: dict[Hashable, list[int]] = {}
        for at, item in enumerate(before.items):
            if at not in taken:
                free.setdefault((old[at], by_id and item.sample_id), []).append(at)
        for at, item in enumerate(after.items):
            if at not in shared and (same := free.get((new[at], by_id and item.sample_id))):
                shared[at] = same.pop()
    return dict(sorted(shared.items()))


def pair_answers(
    before: Results, after: Results, old: ModelSpec, new: ModelSpec, shared: dict[int, int]
) -> Paired:
    """An answer that is in both runs is left out: it would pass for evidence of no change."""
    paired = Paired(old, new)
    same_model = (old.provider, old.model) == (new.provider, new.model)
    for at, earlier in shared.items():
        first, second = _answers(before, earlier, old.id), _answers(after, at, new.id)
        for attempt in list(second) if same_model else ():
            twin = Attempt(earlier, old.id, attempt.trial)
            if twin in first and _one_answer(first[twin], second[attempt]):
                del first[twin], second[attempt]
                paired.reused += 1
        if first and second:
            paired.answers[at] = first, second
    return paired


def _contents(plan: Plan) -> list[str]:
    return [digest((item.prompt, item.solver, item.reference)) for item in plan.items]


def _answers(results: Results, position: int, model_id: str) -> Answers:
    trials = range(1, results.plan.experiment.trials + 1)
    attempts = [Attempt(position, model_id, trial) for trial in trials]
    return {a: results.outcomes[a] for a in attempts if a in results.outcomes}


def _one_answer(first: Outcome, second: Outcome) -> bool:
    """A reused answer keeps its moment, which tells it from one reused from elsewhere."""
    a, b = first.usage, second.usage
    return (a.reused or b.reused) and a.replied_at == b.replied_at
