"""The parts of the heatmap's pyqtgraph scene. One unit of the plot is one pixel."""

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from elbench_desktop.ui.results.heatmap_layout import PAD, SLANT, Layout, fitted
from elbench_desktop.ui.results.tile_painting import paint_tile
from elbench_desktop.ui.results.tiles import Board, Place
from elbench_desktop.ui.theme import colours

_Align = Qt.AlignmentFlag
_BESIDE = int(_Align.AlignRight | _Align.AlignVCenter)
_ABOVE = int(_Align.AlignHCenter | _Align.AlignBottom | Qt.TextFlag.TextDontClip)


class Cells(pg.GraphicsObject):  # type: ignore[misc]
    """Paints only the cells that are exposed, so a live update costs what has changed."""

    def __init__(self, board: Board, layout: Layout, font: QFont) -> None:
        super().__init__()
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.tiles, self._layout, self._font = board.tiles, layout, font
        self.current: Place | None = None
        last = layout.cell_area((len(board.down.labels) - 1, len(board.across.labels) - 1))
        self._bounds = QRectF(QRect(QPoint(0, 0), last.bottomRight()))

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        scheme, cell = colours(), self._layout.cell
        exposed = option.exposedRect.intersected(self.getViewBox().viewRect()).toRect()
        painter.setFont(self._font)
        for row in range(exposed.top() // cell.height(), exposed.bottom() // cell.height() + 1):
            for col in range(exposed.left() // cell.width(), exposed.right() // cell.width() + 1):
                if tile := self.tiles.get((row, col)):
                    area = self._layout.cell_area((row, col)).adjusted(1, 1, -1, -1)
                    paint_tile(painter, area, tile, scheme)
        if self.current:
            # Two rings, so that one stands out on every colour of the scale.
            for inset, colour in ((1, scheme.text), (3, scheme.surface)):
                painter.setPen(QPen(QColor(colour), 2, j=Qt.PenJoinStyle.MiterJoin))
                area = self._layout.cell_area(self.current)
                painter.drawRect(area.adjusted(inset, inset, -inset, -inset))


class Labels(pg.GraphicsObject):  # type: ignore[misc]
    """The names of the rows and columns, which stay in view as the cells scroll."""

    def __init__(self, board: Board, layout: Layout, font: QFont, bounds: QRect) -> None:
        super().__init__()
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.scrolled = QPoint()
        self._layout, self._font, self._bounds = layout, font, QRectF(bounds)
        metrics = QFontMetrics(font)
        self._line = metrics.height()
        beside = layout.area.left() - PAD - 2
        lines = min(3, layout.cell.height() // self._line)
        corner = board.down.title if layout.tight else fitted(board.down.title, beside, 2, metrics)
        self._titles = corner, board.across.title
        self._rows = [fitted(label, beside, lines, metrics) for label in board.down.labels]
        above = (layout.area.top() - PAD) // self._line - 1
        room = (layout.slant_length, 1) if layout.slant_length else (layout.cell.width() - 4, above)
        self._columns = [fitted(label, *room, metrics) for label in board.across.labels]

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        scheme, layout, line = colours(), self._layout, self._line
        area, origin = layout.area, layout.area.topLeft() - self.scrolled
        painter.setFont(self._font)
        painter.setPen(QColor(scheme.muted))
        if layout.tight:
            painter.save()
            painter.rotate(-90)
            length = max(area.height(), painter.fontMetrics().horizontalAdvance(self._titles[0]))
            painter.drawText(QRect(-area.bottom(), 2, length, line), _ABOVE, self._titles[0])
            painter.restore()
        else:
            corner = QRect(0, 0, area.left() - PAD, area.top() - 4)
            painter.drawText(corner, int(_Align.AlignRight | _Align.AlignBottom), self._titles[0])
        painter.drawText(QRect(area.left(), 2, area.width(), line), _ABOVE, self._titles[1])
        painter.setPen(QColor(scheme.text))
        for column, label in enumerate(self._columns):
            cell = layout.cell_area((0, column)).translated(origin)
            if not area.left() <= cell.center().x() <= area.right():
                continue
            if layout.slant_length:
                painter.save()
                painter.translate(cell.center().x(), area.top() - 4)
                painter.rotate(-SLANT)
                painter.drawText(0, 0, label)
                painter.restore()
            else:
                painter.drawText(QRect(cell.left(), 0, cell.width(), area.top() - 4), _ABOVE, label)
        painter.setClipRect(0, area.top(), area.left(), area.height())
        for row, label in enumerate(self._rows):
            cell = layout.cell_area((row, 0)).translated(origin)
            if cell.bottom() >= area.top() and cell.top() <= area.bottom():
                beside = QRect(0, cell.top(), area.left() - PAD, cell.height())
                painter.drawText(beside, _BESIDE, label)
