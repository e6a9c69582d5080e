"""How a cell of the heatmap looks, and the legend that explains it."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.palette import gap_colour, ink_on, score_colour
from elbench_desktop.ui.results.tiles import NOT_NEEDED, SKIPPED, UNMARKED, WAITING, Board, Tile
from elbench_desktop.ui.theme import Colours, colours

_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_BAR, _KEY = 120, 32  # widths in the legend
_NAME = 28  # characters


def paint_tile(painter: QPainter, area: QRect, tile: Tile, scheme: Colours) -> None:
    ink = QColor(tile.ink or (scheme.muted if tile.text == WAITING else scheme.text))
    blank = scheme.border if tile.text == SKIPPED else scheme.stripe
    painter.fillRect(area, QColor(tile.fill or blank))
    if not tile.fill:
        if tile.text == UNMARKED:
            hatch = QColor(scheme.muted)
            hatch.setAlpha(130)
            painter.fillRect(area, QBrush(hatch, Qt.BrushStyle.BDiagPattern))
        edge = Qt.PenStyle.DashLine if tile.text == NOT_NEEDED else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(scheme.border), 1, edge))
        painter.drawRect(area.adjusted(0, 0, -1, -1))
    if tile.done < 1:
        length = max(2, round((area.width() - 6) * tile.done))
        painter.fillRect(area.left() + 3, area.bottom() - 3, length, 2, ink)
    painter.setPen(ink)
    if painter.fontMetrics().horizontalAdvance(tile.text) <= area.width():
        painter.drawText(area, _CENTRE, tile.text)


class Legend(QWidget):
    """The scale, and the signs that the heatmaps in view use. It wraps when short of room."""

    def __init__(self) -> None:
        super().__init__()
        self._line = self.fontMetrics().height() + 8
        self.explain(())

    def explain(self, boards: Sequence[Board]) -> None:
        tiles = [tile for board in boards for tile in board.tiles.values()]
        signs, middle = {tile.text for tile in tiles}, score_colour(50)
        if boards and boards[0].compared:
            first, second = (name[:_NAME] for name in boards[0].compared)
            self._ends = tr("{model} ahead", model=second), tr("{model} ahead", model=first)
            self._scale = [gap_colour(gap) for gap in range(-100, 101, 20)]
            middle = gap_colour(50)
        else:
            self._ends = tr("Score 0"), "100"
            self._scale = [score_colour(score) for score in range(0, 101, 10)]
        meanings = {
            WAITING: tr("waiting"),
            UNMARKED: tr("too few marked"),
            SKIPPED: tr("skipped: too long"),
            NOT_NEEDED: tr("not needed"),
        }
        self.keys = [(Tile(sign), meaning) for sign, meaning in meanings.items() if sign in signs]
        if any(tile.done < 1 for tile in tiles):
            self.keys.append((Tile("50", middle, ink_on(middle), 0.5), tr("so far")))
        self.setAccessibleName(
            tr("Colours run from “{low}” to “{high}”.", low=self._ends[0], high=self._ends[1])
        )
        self._place_keys()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_keys()

    def _place_keys(self) -> None:
        advance = self.fontMetrics().horizontalAdvance
        left, top, self._corners = sum(map(advance, self._ends)) + _BAR + 28, 0, []
        for _, meaning in self.keys:
            width = _KEY + 5 + advance(meaning)
            if left + width > self.width():
                left, top = 0, top + self._line + 4
            self._corners.append(QPoint(left, top))
            left += width + 14
        self.setFixedHeight(top + self._line)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, line = colours(), self._line
        with QPainter(self) as painter:

            def write(text: str, left: int, top: int) -> None:
                painter.setPen(QColor(scheme.muted))
                painter.drawText(left, top + 4 + self.fontMetrics().ascent(), text)

            left = self.fontMetrics().horizontalAdvance(self._ends[0]) + 5
            scale = QLinearGradient(left, 0, left + _BAR, 0)
            for step, colour in enumerate(self._scale):
                scale.setColorAt(step / (len(self._scale) - 1), QColor(colour))
            painter.fillRect(QRect(left, 5, _BAR, line - 10), scale)
            write(self._ends[0], 0, 0)
            write(self._ends[1], left + _BAR + 5, 0)
            for (tile, meaning), corner in zip(self.keys, self._corners, strict=True):
                paint_tile(painter, QRect(corner, QSize(_KEY, line)), tile, scheme)
                write(meaning, corner.x() + _KEY + 5, corner.y())
