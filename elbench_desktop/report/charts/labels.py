"""Names beside a plot, each joined to its point, so that no reader has to match colours."""

from collections.abc import Sequence
from typing import NamedTuple

from elbench_desktop.report.charts.canvas import LEADING, Canvas, Target
from elbench_desktop.report.charts.palette import LEADER, MUTED
from elbench_desktop.report.charts.text import wrap

LABEL_ROOM = 290
_INDENT = 52
_LINE = 12 * LEADING


class Label(NamedTuple):
    x: float
    y: float
    number: int  # of the model in the experiment, which decides its shape and colour
    model_id: str
    name: str
    figures: str = ""


def label_height(name: str, *, with_figures: bool = False) -> float:
    return (len(_lines(name)) + with_figures) * _LINE + 6


def draw_labels(canvas: Canvas, labels: Sequence[Label], left: float, bottom: float) -> None:
    """Between `canvas.top` and `bottom`, which must leave each its `label_height`."""
    ordered = sorted(labels, key=lambda label: (label.y, -label.x))
    heights = [label_height(label.name, with_figures=bool(label.figures)) for label in ordered]
    free, needed = canvas.top, sum(heights)
    for label, height in zip(ordered, heights, strict=True):
        top = min(max(label.y - height / 2, free), bottom - needed)
        free, needed, middle = top + height, needed - height, top + height / 2
        path = [(label.x, label.y), (left, label.y), (left + 28, middle)]
        canvas.line(path, LEADER, thickness=0.8, dashes="1,2")
        canvas.marker(left + 38, middle, label.number)
        raised = _LINE / 2 if label.figures else 0
        canvas.text(left + _INDENT, middle - raised, _lines(label.name))
        if label.figures:
            canvas.text(left + _INDENT, free - 3 - raised, [label.figures], size=11, colour=MUTED)
        canvas.spot(left + 28, top, LABEL_ROOM - 28, height, Target(label.model_id))


def _lines(name: str) -> list[str]:
    return wrap(name, LABEL_ROOM - _INDENT, 12, 2)
