"""Marking stored answers again, with other judges or with rubrics that were edited since."""

import dataclasses
import time
from collections.abc import Sequence
from pathlib import Path

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Results
from elbench_desktop.engine.plan import roles_needed
from elbench_desktop.suites.config import has_rubric, load_rubric


def with_judges(plan: Plan, judges: Sequence[ModelSpec], home: Path) -> Plan:
    """No judges means the same ones."""
    before = plan.experiment
    if not (judges or before.judge):
        raise InputError(tr("Choose a judge to mark these answers."))
    changes: dict[str, object] = {"judge": judges or before.judge, "mark_later": False}
    if Role.STUDENT in roles_needed(plan):  # the first judge may have been playing the pupil
        changes["student"] = before.student or before.judge[:1]
    current = {name: load_rubric(home, name) for name in plan.rubrics if has_rubric(home, name)}
    return dataclasses.replace(
        plan, experiment=parse_experiment(dict(before) | changes), rubrics=plan.rubrics | current
    )


def withdrawn_marks(results: Results) -> dict[Attempt, Outcome]:
    """Every judged mark goes at once, so that a result never mixes two judges' marks."""
    waiting = Grade(status=Status.UNGRADED, reason=tr("It is waiting to be marked again."))
    return {
        attempt: Outcome(waiting, outcome.usage, time.time())
        for attempt, outcome in results.outcomes.items()
        if outcome.grade.judges or _shows_no_answer(outcome.grade)
    }


def _shows_no_answer(grade: Grade) -> bool:
    """No rule found an answer in it, but a judge may."""
    return grade.score == 0 and not grade.read_as
