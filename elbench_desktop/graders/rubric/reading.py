"""Reading a judge's verdict, and refusing one that does not fit the rubric."""

from msgspec import Struct

from elbench_desktop.core.marks import RuleCheck
from elbench_desktop.core.rubrics import Criterion, Rubric
from elbench_desktop.core.text import storable
from elbench_desktop.graders.judging import json_objects
from elbench_desktop.graders.rubric.prompt import rule_keys


class Verdict(Struct, frozen=True):
    marks: tuple[float, ...]  # in the rubric's order
    reason: str
    rules: tuple[RuleCheck, ...] = ()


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
    return storable(reason).strip() if isinstance(reason, str) else ""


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
