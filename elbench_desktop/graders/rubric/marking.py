"""Marking by a model judge, or by a panel of them."""

import asyncio
from collections.abc import Sequence
from functools import partial
from math import fsum
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import CriterionMark, Grade, RuleCheck, Status, Transcript
from elbench_desktop.core.rubrics import Criterion, Rubric
from elbench_desktop.graders.judging import ask_judge, json_objects
from elbench_desktop.graders.rubric.prompt import judge_messages, rule_keys, verdict_schema
from elbench_desktop.graders.verdicts import ungraded

_ON_THE_LOOP = 100_000  # characters


class Verdict(Struct, frozen=True):
    marks: tuple[float, ...]  # in the rubric's order
    reason: str
    rules: tuple[RuleCheck, ...] = ()


async def grade_by_rubric(rubric: Rubric, item: Item, transcript: Transcript, ask: Ask) -> Grade:
    judges = tuple(ask.cast(Role.JUDGE))
    if not judges:
        return ungraded(tr("No judge was chosen. The answer is saved and can be marked later."))
    if sum(len(turn.text) for turn in transcript.turns) <= _ON_THE_LOOP:
        messages = judge_messages(rubric, item, transcript)
    else:
        messages = await asyncio.to_thread(judge_messages, rubric, item, transcript)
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


def read_verdict(rubric: Rubric, text: str) -> Verdict | None:
    """None unless every mark is on its scale, every rule is decided, and there is one verdict."""
    verdicts = {}
    for found in json_objects(text):
        if not isinstance(given := found.get("marks"), dict):
            continue
        if not all(is_on_scale(given.get(c.name), c) for c in rubric.criteria):
            return None
        marks = tuple(float(given[c.name]) for c in rubric.criteria)
        if (rules := _read_rules(rubric, found.get("rules"))) is None:
            return None
        broken = tuple(check.broken for check in rules)
        verdicts[marks, broken] = Verdict(marks, _text(found.get("reason")), rules)
    # A second set may be a quotation of one that the answer planted.
    return verdicts.popitem()[1] if len(verdicts) == 1 else None


def _text(reason: object) -> str:
    return reason.encode(errors="replace").decode().strip() if isinstance(reason, str) else ""


def _read_rules(rubric: Rubric, given: object) -> tuple[RuleCheck, ...] | None:
    checks = []
    for key, rule in zip(rule_keys(rubric), rubric.must_not, strict=True):
        check = given.get(key) if isinstance(given, dict) else None
        if not isinstance(check, dict) or not isinstance(check.get("obeyed"), bool):
            return None
        reason = _text(check.get("reason"))
        if not (reason or check["obeyed"]):  # no answer fails without being told why
            return None
        checks.append(RuleCheck(rule, not check["obeyed"], reason))
    return tuple(checks)


def is_on_scale(mark: object, criterion: Criterion) -> bool:
    if isinstance(mark, bool) or not isinstance(mark, int | float):
        return False
    return criterion.low <= mark <= criterion.high and not (criterion.whole_marks and mark % 1)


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
