"""A file's `evaluation` as a rubric and notes for the judge."""

import re
from collections.abc import Iterator, Sequence

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import Criterion, Rubric
from elbench_desktop.suites.scenarios.layout import Evaluation, Field

_USUAL_SCALE = (1, 5)
_RANGE = r"(?<![\d.])([01]) ?(?:[-~\u2013到至]|to) ?(\d{1,3})(?!\d)"
_STATED_SCALE = re.compile(
    rf"{_RANGE} ?(?:分(?!钟)|的评分|points|marks|scale)"
    rf"|\b(?:scale|score|mark|rate|rating)[^.\d\n]{{0,40}}{_RANGE}",
    re.IGNORECASE,
)


def rubric_of(evaluation: Evaluation, scale: tuple[int, int] | None) -> Rubric:
    scale = scale or _stated_scale(marking_notes(evaluation)) or _USUAL_SCALE
    criteria = tuple(_criteria(evaluation.format, scale))
    if not criteria:
        raise InputError(tr("“evaluation: format” needs a field of type int, float or bool"))
    names = [criterion.name for criterion in criteria]
    for criterion in criteria:
        if names.count(criterion.name) > 1:
            raise InputError(tr("the field “{name}” is given twice", name=criterion.name))
        if not 0 <= criterion.low < criterion.high:
            raise InputError(
                tr("the scale of “{name}” must rise from 0 or more", name=criterion.name)
            )
    return Rubric(
        title="Teaching scenario",
        brief="Carry out the teaching task that its instructions and the question set.",
        criteria=criteria,
        from_zero=True,
    )


def marking_notes(evaluation: Evaluation) -> str:
    """The work itself reaches the judge apart from these notes, fenced off as data."""
    text = "\n\n".join(message.content.strip() for message in evaluation.prompt)
    return text.replace("{messages.as_dialog()}", "(shown below)")


def _stated_scale(text: str) -> tuple[int, int] | None:
    """The widest range of marks that the text names: narrower ones are bands within it."""
    ranges = [(int(m[1] or m[3]), int(m[2] or m[4])) for m in _STATED_SCALE.finditer(text)]
    return max(ranges, key=lambda scale: scale[1] - scale[0], default=None)


def _criteria(
    fields: Sequence[Field], scale: tuple[int, int], group: str = ""
) -> Iterator[Criterion]:
    for field in fields:
        name = group + field.field
        if field.type == "dict":
            yield from _criteria(field.items, scale, f"{name}: ")
        elif field.type == "bool":
            anchors = {0: "No.", 1: "Yes."}
            yield Criterion(
                name=name, description=field.description, low=0, high=1, anchors=anchors
            )
        elif field.type != "str":
            yield Criterion(
                name=name,
                description=field.description,
                low=scale[0] if field.min is None else field.min,
                high=scale[1] if field.max is None else field.max,
                whole_marks=field.type == "int",
            )
