"""Marking stored answers again, with other judges or with rubrics that were edited since."""

import dataclasses
import time
from collections.abc import Sequence
from pathlib import Path

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.fields import validated
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec, QuestionsTest
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Results
from elbench_desktop.engine.plan import roles_needed
from elbench_desktop.suites.rubric_files import chosen_rubric, has_rubric, load_rubric

_BUILT_IN_SUITES = ("elbench", "starter", "haystack")


def with_judges(plan: Plan, judges: Sequence[ModelSpec]) -> Plan:
    """No judges means the same ones."""
    before = plan.experiment
    if not (judges or before.judge):
        raise InputError(tr("Choose a judge to mark these answers."))
    changes: dict[str, object] = {"judge": judges or before.judge, "mark_later": False}
    if Role.STUDENT in roles_needed(plan):  # the first judge may have been playing the pupil
        changes["student"] = before.student or before.judge[:1]
    return dataclasses.replace(plan, experiment=parse_experiment(dict(before) | changes))


def replaceable_rubrics(plan: Plan) -> set[str]:
    """Those of the user's open questions or, if there are none, of her scenarios."""
    marked = {
        (plan.parts[item.part].suite, item.grader.params["rubric"])
        for item in plan.items
        if item.grader.kind == "rubric"
    }
    of_questions = {name for suite, name in marked if suite == "questions"}
    return of_questions or {name for suite, name in marked if suite not in _BUILT_IN_SUITES}


def with_rubrics(plan: Plan, other: str | Path | None, home: Path) -> Plan:
    """Each rubric as it reads today, or `other` in place of the replaceable ones."""
    experiment, replaced = plan.experiment, {}
    if other:
        if not (names := replaceable_rubrics(plan)):
            raise InputError(
                tr("This run has no open questions of your own, so it cannot take another rubric.")
            )
        test = validated(QuestionsTest, {"questions": home, "rubric": other})
        replaced = dict.fromkeys(names, chosen_rubric(home, str(test.rubric)))
        tests = tuple(
            t.model_copy(update={"rubric": test.rubric}) if isinstance(t, QuestionsTest) else t
            for t in experiment.tests
        )
        experiment = experiment.model_copy(update={"tests": tests})
    rubrics = {
        name: replaced.get(name) or _as_of_today(name, frozen, home)
        for name, frozen in plan.rubrics.items()
    }
    return dataclasses.replace(plan, experiment=experiment, rubrics=rubrics)


def _as_of_today(name: str, frozen: Rubric, home: Path) -> Rubric:
    if not has_rubric(home, frozen.source or name):
        return frozen
    return chosen_rubric(home, frozen.source) if frozen.source else load_rubric(home, name)


def withdrawn_marks(results: Results) -> dict[Attempt, Outcome]:
    """Every judged mark goes at once, so that a result never mixes two judges' marks."""
    waiting = Grade(status=Status.UNGRADED, reason=tr("It is waiting to be marked again."))
    return {
        attempt: Outcome(waiting, outcome.usage, time.time())
        for attempt, outcome in results.unreviewed.outcomes.items()
        if outcome.grade.judges or _shows_no_answer(outcome.grade)
    }


def _shows_no_answer(grade: Grade) -> bool:
    """No rule found an answer in it, but a judge may."""
    return grade.score == 0 and not grade.read_as
