"""Where the labels and cells of a heatmap go, in pixels."""

import math
from bisect import bisect_right
from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics

from elbench_desktop.ui.results.tiles import Axis, Place

PAD = 8
SLANT = 50  # degrees
WRAPPED = int(Qt.TextFlag.TextWordWrap)
_LINES = 3  # of an upright column label
_TALLEST_CELL = 12  # in lines, so that a single row does not become a wall of colour


@dataclass(frozen=True)
class Layout:
    area: QRect  # the cells in view; labels are above it and to its left
    cell: QSize
    slant_length: int  # the room for a slanted column label; 0 when they stand upright
    tight: bool

    def cell_area(self, place: Place) -> QRect:
        width, height = self.cell.width(), self.cell.height()
        return QRect(place[1] * width, place[0] * height, width, height)


def least_size(down: Axis, across: Axis, metrics: QFontMetrics) -> QSize:
    """The room in which a `tight` layout shows every cell, however its labels are set."""
    line = metrics.height()
    beside = max(map(metrics.horizontalAdvance, down.labels)) + 2 * PAD + line
    above = max(map(metrics.horizontalAdvance, across.labels)) + 2
    cells = len(across.labels) * (line + 2) + above
    width = max(beside + cells, metrics.horizontalAdvance(across.title) + beside + PAD)
    return QSize(width, above + 2 * line + 2 * PAD + max(len(down.labels), 2) * line)


def lay_out(
    down: Axis, across: Axis, size: QSize, metrics: QFontMetrics, *, tight: bool = False
) -> Layout:
    """When `tight`, cells may get too small for their numbers, and the rows' title is turned."""
    line, rows, columns = metrics.height(), len(down.labels) or 1, len(across.labels) or 1
    least_width = line + 2 if tight else metrics.horizontalAdvance("100") + 8
    widest = max(map(metrics.horizontalAdvance, ("", *down.labels)))
    widest = widest + line if tight else max(widest, metrics.horizontalAdvance(down.title))
    left = min(widest + 2 * PAD, size.width() if tight else round(size.width() * 0.29))
    room = size.width() - left
    width = max(least_width, (room - PAD) // columns)
    box = QRect(0, 0, width - 4, 0)
    needs = [metrics.boundingRect(box, WRAPPED, label) for label in across.labels]
    tallest = max((need.height() for need in needs), default=line)
    fits = tallest <= _LINES * (line + 4) and all(need.width() <= box.width() for need in needs)
    slant_length = 0
    if fits or width >= 6 * line:
        top = min(tallest, _LINES * line)
    else:
        slant_length = min(max(map(metrics.horizontalAdvance, across.labels)) + 2, 11 * line)
        top = round(slant_length * math.sin(math.radians(SLANT))) + line
        room -= max(0, round(slant_length * math.cos(math.radians(SLANT))) - width // 2)
        width = max(least_width, min(width, room // columns))
    top += line + PAD + 4
    least_height = 2 * line + 4 if widest + 2 * PAD > left else line + 6
    height = max(
        line if tight else least_height,
        min((size.height() - top - PAD) // rows, _TALLEST_CELL * line),
    )
    shown = QSize(min(room, columns * width), min(size.height() - top, rows * height))
    area = QRect(left, top, max(shown.width(), 1), max(shown.height(), 1))
    return Layout(area, QSize(width, height), slant_length, tight)


def _characters_that_fit(text: str, width: int, metrics: QFontMetrics) -> int:
    ends = range(1, len(text))
    return bisect_right(ends, width, key=lambda end: metrics.horizontalAdvance(text[:end]))


def fitted(label: str, width: int, lines: int, metrics: QFontMetrics) -> str:
    """`label` on at most `lines` lines. It loses its middle: similar names differ at the end."""
    rest = " ".join(label[:300].split())
    done: list[str] = []
    while len(done) < lines - 1 and metrics.horizontalAdvance(rest) > width:
        room = _characters_that_fit(rest, width, metrics)
        gaps = (rest.rfind(" ", 0, room + 1), rest.rfind("-", 0, room), rest.rfind("/", 0, room))
        cut = max(gaps) + 1 or room
        done.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    if metrics.horizontalAdvance(rest) > width:  # eliding alone rounds differently
        rest = metrics.elidedText(rest, Qt.TextElideMode.ElideMiddle, width)
    return "\n".join([*done, rest])
