"""A heatmap that scrolls, and answers to the mouse and the keyboard."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from elbench_desktop.core.language import tr
from elbench_desktop.ui.results.heatmap_items import Cells, Labels
from elbench_desktop.ui.results.heatmap_layout import Layout, lay_out
from elbench_desktop.ui.results.tiles import Board, Place
from elbench_desktop.ui.theme import colours

_FAR = 1_000_000
_STEPS: dict[int, Place] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_PageUp: (-10, 0),
    Qt.Key.Key_PageDown: (10, 0),
    Qt.Key.Key_Home: (-_FAR, -_FAR),
    Qt.Key.Key_End: (_FAR, _FAR),
}


def _frame(board: Board) -> tuple[object, ...]:
    """All that stays the same while a heatmap fills in."""
    return board.grid.id, board.heading, board.down, board.across


class HeatmapView(QAbstractScrollArea):
    pointed = Signal()  # `hovered` changed
    picked = Signal()  # the user made a cell `current`
    opened = Signal()  # the user asked for all that is behind it

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.hovered: Place | None = None
        self.current: Place | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Heatmap. The arrow keys move; Enter lists a cell's answers."))
        self.viewport().setMouseTracking(True)
        self._canvas = pg.GraphicsView(self.viewport(), background=colours().surface)
        self._canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._plot = pg.ViewBox(enableMouse=False, enableMenu=False, invertY=True, defaultPadding=0)
        self._plot.disableAutoRange()
        self._canvas.addItem(self._plot)
        self._build()

    def show_board(self, board: Board) -> None:
        old, self.board = self.board, board
        if _frame(old) != _frame(board):
            self.hovered = self.current = None
            self._rebuild()
            self.verticalScrollBar().setValue(0)
            self.horizontalScrollBar().setValue(0)
            return
        self._cells.tiles = board.tiles
        for place, _ in board.tiles.items() - old.tiles.items():
            self._cells.update(self._layout.cell_area(place))

    def unpick(self) -> None:
        if self.current:
            self.current = self._cells.current = None
            self._cells.update()

    def cell_centre(self, place: Place) -> QPoint:
        return self._layout.cell_area(place).center() + self._layout.area.topLeft() - self._offset()

    def _build(self) -> None:
        board, bounds = self.board, self.viewport().rect()
        self._layout: Layout = lay_out(
            board.down, board.across, bounds.size(), self.fontMetrics(), tight=bool(board.heading)
        )
        self._cells = Cells(board, self._layout, self.font())
        self._cells.current = self.current
        self._labels = Labels(board, self._layout, self.font(), bounds)
        self._canvas.setGeometry(bounds)
        self._canvas.setBackground(colours().surface)
        self._canvas.addItem(self._labels)
        self._plot.setGeometry(QRectF(self._layout.area))
        self._plot.addItem(self._cells, ignoreBounds=True)
        whole, area, cell = self._cells.boundingRect(), self._layout.area, self._layout.cell
        for bar, length, shown, step in (
            (self.horizontalScrollBar(), whole.width(), area.width(), cell.width()),
            (self.verticalScrollBar(), whole.height(), area.height(), cell.height()),
        ):
            bar.setRange(0, int(length) - shown)
            bar.setPageStep(shown)
            bar.setSingleStep(step)
        self.scrollContentsBy(0, 0)

    def _rebuild(self) -> None:
        self._plot.removeItem(self._cells)
        self._canvas.removeItem(self._labels)
        self._build()

    def _offset(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _place_at(self, event: QMouseEvent) -> Place | None:
        point, layout = event.position().toPoint(), self._layout
        if not layout.area.contains(point):
            return None
        point += self._offset() - layout.area.topLeft()
        return point.y() // layout.cell.height(), point.x() // layout.cell.width()

    def _hover(self, place: Place | None) -> None:
        if place != self.hovered:
            self.hovered = place
            shape = Qt.CursorShape.PointingHandCursor if place else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.pointed.emit()

    def _pick(self, place: Place) -> None:
        self.current = self._cells.current = place
        self._cells.update()
        cell, area = self._layout.cell_area(place), self._layout.area
        for bar, start, end, shown in (
            (self.horizontalScrollBar(), cell.left(), cell.right() + 1, area.width()),
            (self.verticalScrollBar(), cell.top(), cell.bottom() + 1, area.height()),
        ):
            bar.setValue(min(start, max(bar.value(), end - shown)))
        self.picked.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._plot.setRange(QRectF(QRect(self._offset(), self._layout.area.size())), padding=0)
        self._labels.scrolled = self._offset()
        self._labels.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rebuild()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._rebuild()
        super().changeEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._place_at(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (place := self._place_at(event)):
            self._pick(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._place_at(event):
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):
            row, column = (
                (self.current[0] + step[0], self.current[1] + step[1]) if self.current else (0, 0)
            )
            last_row, last_column = len(self.board.down.labels), len(self.board.across.labels)
            self._hover(None)
            self._pick((max(0, min(row, last_row - 1)), max(0, min(column, last_column - 1))))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)
