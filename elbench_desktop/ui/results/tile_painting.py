"""How a cell of the heatmap looks, and the legend that explains it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.palette import ink_on, score_colour
from elbench_desktop.ui.results.tiles import UNMARKED, WAITING, Tile
from elbench_desktop.ui.theme import Colours, colours

_CENTRE = int(Qt.AlignmentFlag.AlignCenter)


def paint_tile(painter: QPainter, area: QRect, tile: Tile, scheme: Colours) -> None:
    ink = QColor(tile.ink or (scheme.muted if tile.text == WAITING else scheme.text))
    painter.fillRect(area, QColor(tile.fill or scheme.stripe))
    if not tile.fill:
        if tile.text == UNMARKED:
            hatch = QColor(scheme.muted)
            hatch.setAlpha(130)
            painter.fillRect(area, QBrush(hatch, Qt.BrushStyle.BDiagPattern))
        painter.setPen(QColor(scheme.border))
        painter.drawRect(area.adjusted(0, 0, -1, -1))
    if tile.done < 1:
        length = max(2, round((area.width() - 6) * tile.done))
        painter.fillRect(area.left() + 3, area.bottom() - 3, length, 2, ink)
    painter.setPen(ink)
    painter.drawText(area, _CENTRE, tile.text)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Scores run from 0, none right, to 100, all right."))
        self.setFixedHeight(self.fontMetrics().height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, height, left = colours(), self.height(), 0
        with QPainter(self) as painter:

            def write(text: str, gap: int) -> None:
                nonlocal left
                width = self.fontMetrics().horizontalAdvance(text) + 2
                painter.setPen(QColor(scheme.muted))
                painter.drawText(QRect(left, 0, width, height), _CENTRE, text)
                left += width + gap

            write(tr("Score 0"), 5)
            scale = QLinearGradient(left, 0, left + 120, 0)
            for score in range(0, 101, 10):
                scale.setColorAt(score / 100, QColor(score_colour(score)))
            painter.fillRect(QRect(left, 5, 120, height - 10), scale)
            left += 125
            write("100", 18)
            middle = score_colour(50)
            for tile, meaning in (
                (Tile(WAITING), tr("waiting")),
                (Tile("50", middle, ink_on(middle), 0.5), tr("so far")),
                (Tile(UNMARKED), tr("too few marked")),
            ):
                paint_tile(painter, QRect(left, 0, 32, height), tile, scheme)
                left += 37
                write(meaning, 14)
