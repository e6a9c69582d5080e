"""QTI 2.0 to 2.2 items."""

from decimal import Decimal
from functools import partial
from xml.etree.ElementTree import Element

from elbench_desktop.core.inventory import Question
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.platforms import scored
from elbench_desktop.suites.questions.formats.platforms.html_text import (
    BLANK,
    element_text,
)
from elbench_desktop.suites.rows import BadRow, needs_media

_OPTIONS = {"choiceInteraction": "simpleChoice", "inlineChoiceInteraction": "inlineChoice"}
_INLINE = ("textEntryInteraction", "inlineChoiceInteraction")
_NO_ANSWER = ("endAttemptInteraction", "mediaInteraction")
_LOOSE_TESTS = {"patternMatch", "substring", "customOperator", "gt", "lt", "inside"}
_RIGHT, _WRONG = Decimal(1), Decimal(0)


def read_item(item: Element, number: int, topic: str, file: str) -> Found:
    return scored.attempt(partial(_question, item), number, item.get("title", ""), topic, file)


def _question(item: Element) -> Question:
    body = item.find("itemBody")
    nodes = [] if body is None else list(body.iter())
    asked = [n for n in nodes if n.tag.endswith("Interaction") and n.tag not in _NO_ANSWER]
    if body is None or not asked:
        raise scored.not_a_question()
    if len(asked) > 1:
        raise scored.several_parts()
    interaction, kind = asked[0], asked[0].tag
    if kind not in (*_OPTIONS, *_INLINE, "extendedTextInteraction"):
        raise scored.unsupported(kind.removesuffix("Interaction"))
    if item.find("templateDeclaration") is not None:
        raise BadRow(tr("its values are drawn at random each time it is asked"))
    if any(node.tag == "include" for node in nodes):
        raise needs_media()
    name = interaction.get("responseIdentifier")
    key = next(
        (n for n in item.findall("responseDeclaration") if n.get("identifier") == name),
        Element("responseDeclaration"),
    )
    labels = interaction.findall(_OPTIONS[kind]) if kind in _OPTIONS else []
    notes = _take_marking_notes(body)
    if kind in _INLINE:
        del interaction[:]
        interaction.text = BLANK
    text = element_text(body).removesuffix(f"\n{BLANK}")
    answers = _answers(key)
    if kind in _OPTIONS:
        marks = dict(answers)
        names = [label.get("identifier", "") for label in labels]
        if len(set(names)) < len(names) or any(m > 0 and a not in names for a, m in answers):
            raise scored.unclear_key()
        options = [(element_text(n), marks.get(n.get("identifier", ""), _WRONG)) for n in labels]
        return scored.choice(text, options, several=key.get("cardinality") == "multiple")
    if kind == "extendedTextInteraction":
        return scored.essay(text, notes, "\n".join(a for a, mark in answers if mark > 0))
    tests = [node for rules in item.findall("responseProcessing") for node in rules.iter()]
    if any(test.tag in _LOOSE_TESTS for test in tests):
        raise scored.unclear_key()
    if key.get("baseType") in ("float", "integer"):
        return scored.numeric(text, _spans(answers, tests))
    return scored.short_answer(text, answers)


def _take_marking_notes(body: Element) -> str:
    """Removes from the body what only the marker may see."""
    notes = []
    for block in list(body.iter("rubricBlock")):
        if "candidate" not in block.get("view", ""):
            if "scorer" in block.get("view", ""):
                notes.append(element_text(block))
            del block[:]
            block.text = ""
    return "\n".join(notes)


def _answers(key: Element) -> list[tuple[str, Decimal]]:
    mapped = [
        (entry.get("mapKey", ""), scored.number(entry.get("mappedValue")))
        for entry in key.iter("mapEntry")
    ]
    correct = [(v.text or "").strip() for c in key.findall("correctResponse") for v in c]
    if not correct:
        return mapped
    if key.get("cardinality") == "multiple":
        return [(value, _RIGHT) for value in correct]
    top = max((mark for _, mark in mapped if mark > 0), default=_RIGHT)
    return [(value, top) for value in correct] + [m for m in mapped if m[0] not in correct]


def _spans(answers: list[tuple[str, Decimal]], tests: list[Element]) -> list[scored.Span]:
    """The right numbers, widened by the tolerance or range that the marking rules allow."""
    values = [scored.number(answer) for answer in scored.best(answers)] if answers else []
    spans = [(value, _WRONG) for value in values]
    margins = [test for test in tests if test.tag in ("equal", "equalRounded")]
    lows, highs = ([test for test in tests if test.tag == tag] for tag in ("gte", "lte"))
    if len(margins) + len(lows) > 1 or len(lows) != len(highs):
        raise scored.unclear_key()  # bands of marks
    if lows:
        ends = [scored.number(test.findtext("baseValue")) for test in (lows[0], highs[0])]
        spans.append(scored.between(min(ends), max(ends)))
    for test in margins:
        stated = test.findtext("baseValue")
        spans += [_around(v, test) for v in ([scored.number(stated)] if stated else values)]
    if not spans:
        raise scored.unclear_key()
    return spans


def _around(value: Decimal, test: Element) -> scored.Span:
    if test.tag == "equalRounded":
        figures = scored.number(test.get("figures"))
        if not 0 <= figures < 30:
            raise scored.unclear_key()
        first = 0 if test.get("roundingMode") == "decimalPlaces" else value.adjusted() + 1
        step = Decimal(1).scaleb(first - int(figures))
        return (value / step).to_integral_value("ROUND_HALF_UP") * step, step / 2
    mode = test.get("toleranceMode", "exact")
    if mode == "exact":
        return value, _WRONG
    margins = [abs(scored.number(part)) for part in test.get("tolerance", "").split() or [""]]
    scale = abs(value) / 100 if mode == "relative" else 1
    below, above = margins[0] * scale, margins[-1] * scale
    return (value, below) if below == above else scored.between(value - below, value + above)
