"""Marking by a model judge, or by a panel of them."""

from collections.abc import Sequence
from functools import partial
from math import fsum
from statistics import fmean

from msgspec.structs import replace

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import CriterionMark, Grade, RuleCheck, Status, Transcript
from elbench_desktop.core.offloading import COPYING, in_thread_if
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.graders.judging import ask_judge
from elbench_desktop.graders.rubric.prompt import judge_messages, verdict_schema
from elbench_desktop.graders.rubric.reading import Verdict, read_verdict
from elbench_desktop.graders.verdicts import ungraded


async def grade_by_rubric(rubric: Rubric, item: Item, transcript: Transcript, ask: Ask) -> Grade:
    judges = tuple(ask.cast(Role.JUDGE))
    if not judges:
        return ungraded(tr("No judge was chosen. The answer is saved and can be marked later."))
    size = sum(len(turn.text) for turn in transcript.turns)
    messages = await in_thread_if(size > COPYING, judge_messages, rubric, item, transcript)
    schema, read = verdict_schema(rubric), partial(read_verdict, rubric)
    # Seat by seat: other items keep the judges busy, and a pause leaves no call behind.
    verdicts = []
    for seat in range(len(judges)):
        outcome = await ask_judge(ask, messages, schema, read, seat)
        if isinstance(outcome, Grade):
            # Judges differ in strictness, so part of a panel is another measure.
            return replace(outcome, judges=judges)
        verdicts.append(outcome)
    return _panel_grade(rubric, judges, verdicts)


def _panel_check(checks: Sequence[RuleCheck]) -> RuleCheck:
    """A rule is broken if at least half of the judges find so."""
    broken = 2 * sum(check.broken for check in checks) >= len(checks)
    return next(check for check in checks if check.broken == broken)


def score_and_pass(
    rubric: Rubric, marks: tuple[float, ...], broken: Sequence[bool]
) -> tuple[float, bool]:
    """A person's marks, added up just as a judge's are."""
    rules = (
        RuleCheck(rule, is_so, "") for rule, is_so in zip(rubric.must_not, broken, strict=True)
    )
    verdict = Verdict(marks, "", tuple(rules))
    return _score(rubric, verdict), _passes(rubric, verdict)


def _passes(rubric: Rubric, verdict: Verdict) -> bool:
    return not _breaks_a_rule(verdict) and _score(rubric, verdict) >= rubric.pass_score


def _breaks_a_rule(verdict: Verdict) -> bool:
    return any(check.broken for check in verdict.rules)


def _score(rubric: Rubric, verdict: Verdict) -> float:
    if _breaks_a_rule(verdict):
        return 0.0
    earned = []
    for criterion, mark in zip(rubric.criteria, verdict.marks, strict=True):
        floor = 0 if rubric.from_zero else criterion.low
        earned.append(criterion.weight * (mark - floor) / (criterion.high - floor))
    # Rounded, so that a score on the pass line is not put below it by binary fractions.
    return round(fsum(earned) / fsum(c.weight for c in rubric.criteria), 12)


def _panel_grade(rubric: Rubric, judges: tuple[str, ...], verdicts: Sequence[Verdict]) -> Grade:
    marks = [fmean(column) for column in zip(*(v.marks for v in verdicts), strict=True)]
    rules = tuple(map(_panel_check, zip(*(v.rules for v in verdicts), strict=True)))
    joint = Verdict(tuple(marks), "", rules)
    grade = Grade(
        status=Status.GRADED,
        score=_score(rubric, joint),
        passed=_passes(rubric, joint),
        rules=rules,
        reason=verdicts[0].reason,
        judges=judges,
        criteria=tuple(
            CriterionMark(criterion.name, mark, criterion.high)
            for criterion, mark in zip(rubric.criteria, marks, strict=True)
        ),
    )
    if len(judges) == 1:
        return grade
    seats = list(zip(judges, verdicts, strict=True))
    scores = [_score(rubric, verdict) for verdict in verdicts]
    return replace(
        grade,
        reason="\n\n".join(f"{judge}: {verdict.reason}" for judge, verdict in seats),
        details={
            "panel": [
                {"judge": judge, "score": own, "marks": list(verdict.marks)}
                for (judge, verdict), own in zip(seats, scores, strict=True)
            ],
            "agreement": fmean(_passes(rubric, own) == grade.passed for own in verdicts),
            "spread": max(scores) - min(scores),
        },
    )
