"""Each model's scores on three or more spokes. Many models get a small radar each."""

from math import cos, sin, tau
from typing import NamedTuple

from elbench_desktop.core.figures import Curves
from elbench_desktop.report.charts.canvas import MARGIN, Canvas, Target
from elbench_desktop.report.charts.lines import notes, point_target
from elbench_desktop.report.charts.palette import MUTED, RULE, series_style
from elbench_desktop.report.charts.text import wrap

FEWEST_SPOKES = 3
_MOST_OVERLAID = 4
_RADIUS, _LABEL_ROOM = 130, 190
_SMALL_RADIUS, _SMALL_WIDE, _SMALL_HIGH, _ACROSS = 52, 210, 200, 4


class _Web(NamedTuple):
    x: float
    y: float
    radius: float
    spokes: int

    def place(self, spoke: int, score: float) -> tuple[float, float]:
        angle, reach = tau * spoke / self.spokes, self.radius * score / 100
        return self.x + reach * sin(angle), self.y - reach * cos(angle)


def radar(curves: Curves, subtitle: str) -> Canvas:
    draw = _overlaid if len(curves.series) <= _MOST_OVERLAID else _one_each
    canvas = draw(curves, subtitle)
    notes(canvas, curves.series)
    return canvas


def _overlaid(curves: Curves, subtitle: str) -> Canvas:
    canvas = Canvas(2 * (MARGIN + _LABEL_ROOM + 14 + _RADIUS), curves.title, subtitle)
    web = _Web(canvas.width / 2, canvas.top + 42 + _RADIUS, _RADIUS, len(curves.labels))
    _frame(canvas, web, [wrap(label, _LABEL_ROOM, 12, 2) for label in curves.labels], 28)
    for ring in (50, 100):
        x, y = web.place(0, ring)
        canvas.text(x - 10, y - 4, [str(ring)], size=10, colour=MUTED, anchor="end")
    canvas.top = max(web.place(spoke, 100)[1] for spoke in range(web.spokes)) + 48
    for number, series in enumerate(curves.series):
        _outline(canvas, web, curves, number)
        colour, dashes = series_style(number)
        y, name = canvas.top + 9, wrap(series.name, canvas.width - 2 * MARGIN - 58, 13, 1)
        canvas.line([(MARGIN, y), (MARGIN + 48, y)], colour, thickness=2, dashes=dashes)
        canvas.marker(MARGIN + 24, y, number)
        canvas.text(MARGIN + 58, y, name, size=13)
        canvas.spot(0, canvas.top, canvas.width, 20, Target(series.model_id))
        canvas.top += 20
    canvas.top += 6
    return canvas


def _one_each(curves: Curves, subtitle: str) -> Canvas:
    canvas = Canvas(2 * MARGIN + _ACROSS * _SMALL_WIDE, curves.title, subtitle)
    letters = [chr(ord("A") + at) if at < 26 else f"#{at + 1}" for at in range(len(curves.labels))]
    for letter, label in zip(letters, curves.labels, strict=True):
        canvas.paragraph(f"{letter}: {label}")
    for number, series in enumerate(curves.series):
        if number and number % _ACROSS == 0:
            canvas.top += _SMALL_HIGH
        left = MARGIN + number % _ACROSS * _SMALL_WIDE
        web = _Web(left + _SMALL_WIDE / 2, canvas.top + 120, _SMALL_RADIUS, len(letters))
        canvas.spot(left, canvas.top, _SMALL_WIDE, _SMALL_HIGH, Target(series.model_id))
        name = wrap(series.name, (_SMALL_WIDE - 12) / 1.1, 12, 2)
        canvas.text(web.x, canvas.top + 26, name, anchor="middle", bold=True)
        figures = ["–" if s.value is None else f"{s.value:.0f}" for s in series.scores]
        _frame(canvas, web, [[f"{a} {b}"] for a, b in zip(letters, figures, strict=True)], 15)
        _outline(canvas, web, curves, number)
    canvas.top += _SMALL_HIGH + 6
    return canvas


def _frame(canvas: Canvas, web: _Web, labels: list[list[str]], clearance: float) -> None:
    for ring in range(25, 101, 25):
        canvas.line([web.place(spoke, ring) for spoke in range(web.spokes + 1)], RULE, thickness=1)
    for spoke, label in enumerate(labels):
        canvas.line([web.place(spoke, 0), web.place(spoke, 100)], RULE, thickness=1)
        upright = 2 * spoke % web.spokes == 0
        anchor = "middle" if upright else "start" if 2 * spoke < web.spokes else "end"
        beyond = 100 * (clearance if upright else 10) / web.radius
        canvas.text(*web.place(spoke, 100 + beyond), label, anchor=anchor)


def _outline(canvas: Canvas, web: _Web, curves: Curves, number: int) -> None:
    series, (colour, dashes) = curves.series[number], series_style(number)
    points = {
        at: web.place(at, s.value) for at, s in enumerate(series.scores) if s.value is not None
    }
    for at, point in points.items():
        if following := points.get((at + 1) % web.spokes):
            canvas.line([point, following], colour, thickness=2, dashes=dashes)
    for at, (x, y) in points.items():
        canvas.marker(x, y, number, point_target(curves, series, at))
