"""Each model's scores along one axis, as lines."""

from collections.abc import Sequence
from itertools import pairwise

from elbench_desktop.core.figures import Curves, Series
from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.canvas import MARGIN, Canvas
from elbench_desktop.report.charts.palette import MUTED, RULE, series_style
from elbench_desktop.report.charts.text import width, wrap

_WIDE, _HIGH = 620, 240
_LEFT = MARGIN + 34
_APART = 5  # equal scores are drawn side by side, or one model would hide another


def lines(curves: Curves, subtitle: str) -> str:
    canvas = Canvas(_LEFT + _WIDE + MARGIN, curves.title, subtitle)
    bottom, step = canvas.top + 8 + _HIGH, _WIDE / len(curves.labels)
    for tick in range(0, 101, 25):
        y = bottom - tick * _HIGH / 100
        canvas.box(_LEFT, y - 0.5, _WIDE, 1, RULE)
        canvas.text(_LEFT - 8, y, [str(tick)], size=11, colour=MUTED, anchor="end")
    every = int(max(width(label, 11) + 6 for label in curves.labels) // step) + 1
    for at, label in list(enumerate(curves.labels))[::every]:
        canvas.text(_LEFT + (at + 0.5) * step, bottom + 16, [label], size=11, anchor="middle")
    for number, series in enumerate(curves.series):
        colour, dashes = series_style(number)
        shift = (number - (len(curves.series) - 1) / 2) * min(_APART, step / 2 / len(curves.series))
        points = []
        for at, score in enumerate(series.scores):
            if score.value is not None:
                x = _LEFT + (at + 0.5) * step + shift
                points.append((x, bottom - score.value * _HIGH / 100))
        for ends in pairwise(points):
            canvas.line(ends, colour, dashes=dashes)
        for x, y in points:
            canvas.dot(x, y, 4.5, colour)
    canvas.text(_LEFT + _WIDE / 2, bottom + 38, [curves.axis_title], colour=MUTED, anchor="middle")
    canvas.top = bottom + 56
    key(canvas, curves.series)
    return canvas.svg()


def key(canvas: Canvas, every: Sequence[Series]) -> None:
    for number, series in enumerate(every):
        colour, dashes = series_style(number)
        y = canvas.top + 9
        canvas.line([(MARGIN, y), (MARGIN + 36, y)], colour, dashes=dashes)
        canvas.text(
            MARGIN + 46, y, wrap(series.name, canvas.width - 2 * MARGIN - 46, 13, 1), size=13
        )
        canvas.top += 20
    canvas.top += 6
    canvas.paragraph(tr("Scores are out of 100."))
    if any(score.value is None for series in every for score in series.scores):
        canvas.paragraph(tr("Where there is no dot, there is no score: see the heatmap for why."))
