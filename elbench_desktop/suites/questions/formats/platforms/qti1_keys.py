"""The key of a QTI 1.2 item, worked out from its marking rules. Raises BadRow."""

from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from elbench_desktop.suites.questions.formats.platforms import scored

Rules = list[tuple[Element, Decimal]]  # a condition and the mark for meeting it

_NOTHING = Decimal(0)
_ROUNDING = Decimal("1e-9")  # bounds are often written from binary fractions


def rules(item: Element) -> Rules:
    """Those that test the reply and set a mark; the others only choose feedback."""
    found = []
    for rule in item.iter("respcondition"):
        condition = rule.find("conditionvar")
        if condition is None or all(test.tag == "other" for test in condition):
            continue
        changes = [
            change
            for change in rule.findall("setvar")
            if "incorrect" not in change.get("varname", "").lower()
            and "feedback" not in change.get("varname", "").lower()
        ]
        if changes:
            value = (changes[0].text or "").strip()
            mark = Decimal(100) if value == "SCORE.max" else scored.number(value)
            found.append((condition, -mark if changes[0].get("action") == "Subtract" else mark))
    return found


def option_marks(rules: Rules, options: list[str], several: bool) -> list[Decimal]:
    earning = [(condition, mark) for condition, mark in rules if mark > 0]
    marks: dict[str, Decimal] = {}
    if several and any(len(list(condition.iter("varequal"))) > 1 for condition, _ in earning):
        conditions = scored.best(earning)
        keys = {frozenset(_wanted(condition)) for condition in conditions}
        if len(keys) > 1 or any(c.find(".//or") is not None for c in conditions):
            raise scored.unclear_key()
        marks = dict.fromkeys(keys.pop(), Decimal(1))
    else:
        for condition, mark in earning:
            for option in _wanted(condition):
                marks[option] = max(mark, marks.get(option, mark))
    if len(set(options)) < len(options) or not marks.keys() <= set(options):
        raise scored.unclear_key()
    return [marks.get(option, _NOTHING) for option in options]


def accepted(rules: Rules) -> list[tuple[str, Decimal]]:
    for condition in scored.best(rules):
        if any(test.tag not in ("conditionvar", "or", "varequal") for test in condition.iter()):
            raise scored.unclear_key()
    return [(answer, mark) for condition, mark in rules for answer in _wanted(condition)]


def spans(rules: Rules) -> list[scored.Span]:
    return [span for condition in scored.best(rules) for span in _spans(condition)]


def _spans(condition: Element) -> list[scored.Span]:
    tests: dict[str, list[Decimal]] = {}
    for test in condition.iter():
        if test.tag in ("varequal", "vargt", "vargte", "varlt", "varlte"):
            tests.setdefault(test.tag, []).append(scored.number(test.text))
        elif test.tag not in ("conditionvar", "and", "or"):
            raise scored.unclear_key()
    exact = [(value, _NOTHING) for value in tests.get("varequal", [])]
    lows = tests.get("vargte", []) + tests.get("vargt", [])
    highs = tests.get("varlte", []) + tests.get("varlt", [])
    if exact and not lows and not highs:
        return exact
    if len(lows) != 1 or len(highs) != 1 or {"vargt", "varlt"} <= tests.keys():
        raise scored.unclear_key()
    middle, margin = scored.between(lows[0], highs[0])
    if len(exact) == 1 and abs(exact[0][0] - middle) <= margin * _ROUNDING:
        return [(exact[0][0], margin)]
    return [(middle, margin), *exact]


def _wanted(condition: Element) -> Iterator[str]:
    for test in condition:
        if test.tag == "varequal":
            yield (test.text or "").strip()
        elif test.tag != "not":
            yield from _wanted(test)
