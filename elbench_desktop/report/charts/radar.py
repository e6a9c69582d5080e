"""Each model's scores on three or more spokes."""

from math import cos, sin, tau

from elbench_desktop.core.figures import Curves
from elbench_desktop.report.charts.canvas import MARGIN, Canvas
from elbench_desktop.report.charts.lines import key
from elbench_desktop.report.charts.palette import MUTED, RULE, series_style
from elbench_desktop.report.charts.text import wrap

FEWEST_SPOKES = 3
_RADIUS, _LABEL_ROOM = 150, 165


def radar(curves: Curves, subtitle: str) -> str:
    canvas = Canvas(2 * (MARGIN + _LABEL_ROOM + 12 + _RADIUS), curves.title, subtitle)
    middle, spokes = canvas.top + 44 + _RADIUS, len(curves.labels)

    def place(spoke: int, score: float) -> tuple[float, float]:
        angle, reach = tau * spoke / spokes, _RADIUS * score / 100
        return canvas.width / 2 + reach * sin(angle), middle - reach * cos(angle)

    for ring in range(25, 101, 25):
        canvas.line([place(spoke, ring) for spoke in range(spokes + 1)], RULE, thickness=1)
        x, y = place(0, ring)
        canvas.text(x + 7, y + 8, [str(ring)], size=10, colour=MUTED)
    for spoke, label in enumerate(curves.labels):
        canvas.line([place(spoke, 0), place(spoke, 100)], RULE, thickness=1)
        upright = 2 * spoke % spokes == 0
        anchor = "middle" if upright else "start" if 2 * spoke < spokes else "end"
        x, y = place(spoke, 120 if upright else 108)
        canvas.text(x, y, wrap(label, _LABEL_ROOM, 12), anchor=anchor)
    for number, series in enumerate(curves.series):
        colour, dashes = series_style(number)
        points = {
            at: place(at, s.value) for at, s in enumerate(series.scores) if s.value is not None
        }
        for at, point in points.items():
            if following := points.get((at + 1) % spokes):
                canvas.line([point, following], colour, dashes=dashes)
        for x, y in points.values():
            canvas.dot(x, y, 4.5, colour)
    canvas.top = middle + _RADIUS + 58
    key(canvas, curves.series)
    return canvas.svg()
