"""Each model's scores along one axis, as lines."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from elbench_desktop.core.figures import Curves, Series
from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.canvas import LEADING, MARGIN, Canvas, Target
from elbench_desktop.report.charts.labels import LABEL_ROOM, Label, draw_labels, label_height
from elbench_desktop.report.charts.palette import MUTED, RULE, series_style
from elbench_desktop.report.charts.text import widest_word, wrap

LEFT = MARGIN + 34
_NARROWEST, _WIDEST, _HIGH = 500, 720, 240
_APART = 5  # equal scores are drawn side by side, or one model would hide another


def lines(curves: Curves, subtitle: str) -> Canvas:
    needed = max(widest_word(label, 11) for label in curves.labels) + 7
    wide = min(max(_NARROWEST, needed * len(curves.labels)), _WIDEST)
    canvas = Canvas(LEFT + wide + LABEL_ROOM + MARGIN, curves.title, subtitle)
    y_of = score_axis(canvas, wide, max(_HIGH, sum(label_height(s.name) for s in curves.series)))
    bottom, step = y_of(0), wide / len(curves.labels)
    every = int((needed - 1) // step) + 1
    for at, label in list(enumerate(curves.labels))[::every]:
        words = wrap(label, min(every * step - 6, 110), 11, 2)
        middle = bottom + 9 + len(words) * 11 * LEADING / 2
        canvas.text(LEFT + (at + 0.5) * step, middle, words, size=11, anchor="middle")
    labels, marks = [], []
    for number, series in enumerate(curves.series):
        colour, dashes = series_style(number)
        shift = (number - (len(curves.series) - 1) / 2) * min(_APART, step / 2 / len(curves.series))
        points = {
            at: (LEFT + (at + 0.5) * step + shift, y_of(score.value))
            for at, score in enumerate(series.scores)
            if score.value is not None
        }
        for ends in pairwise(points.values()):
            canvas.line(ends, colour, thickness=2, dashes=dashes)
        marks += [
            (*point, number, point_target(curves, series, at)) for at, point in points.items()
        ]
        if points:
            labels.append(Label(*points[max(points)], number, series.model_id, series.name))
    draw_labels(canvas, labels, LEFT + wide, bottom + 8)
    for mark in marks:
        canvas.marker(*mark)
    canvas.text(LEFT + wide / 2, bottom + 50, [curves.axis_title], colour=MUTED, anchor="middle")
    canvas.top = bottom + 68
    notes(canvas, curves.series)
    return canvas


def score_axis(canvas: Canvas, wide: float, high: float) -> Callable[[float], float]:
    """Draws it, and gives the place of a score on it."""
    bottom = canvas.top + 8 + high

    def y_of(score: float) -> float:
        return bottom - score * high / 100

    for tick in range(0, 101, 25):
        canvas.box(LEFT, y_of(tick) - 0.5, wide, 1, RULE)
        canvas.text(LEFT - 8, y_of(tick), [str(tick)], size=11, colour=MUTED, anchor="end")
    return y_of


def point_target(curves: Curves, series: Series, at: int) -> Target:
    return Target(series.model_id, curves.covers[at])


def notes(canvas: Canvas, every: Sequence[Series]) -> None:
    canvas.paragraph(tr("Scores are out of 100."))
    if any(score.value is None for series in every for score in series.scores):
        canvas.paragraph(tr("Where there is no dot, there is no score: see the heatmap for why."))
    for series in every:
        if all(score.value is None for score in series.scores):
            canvas.paragraph(tr("Not drawn, as it has no score: {model}", model=series.name))
