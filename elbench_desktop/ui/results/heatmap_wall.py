"""One heatmap, or several side by side in as many columns as there is room for."""

import math

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QSizePolicy, QWidget

from elbench_desktop.ui.results.heatmap_choices import Wall
from elbench_desktop.ui.results.heatmap_layout import least_size
from elbench_desktop.ui.results.heatmap_view import HeatmapView
from elbench_desktop.ui.widgets import column, label, panel, say

_GAP = 8


class HeatmapWall(QScrollArea):
    pointed = Signal(object)  # each passes on a view's signal, with the view
    picked = Signal(object)
    opened = Signal(object)

    def __init__(self, wall: Wall) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidgetResizable(True)
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self.sheet = panel(self._grid)
        self.setWidget(self.sheet)
        self.views: list[HeatmapView] = []
        self._headings: list[QLabel] = []
        self._panels: list[QWidget] = []
        self._least, self._columns = QSize(1, 1), 0
        self.show_wall(wall)

    def show_wall(self, wall: Wall) -> None:
        while len(self.views) > len(wall.boards):
            del self.views[-1], self._headings[-1]
            gone = self._panels.pop()
            self._grid.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        for board in wall.boards[len(self.views) :]:
            self._add(HeatmapView(board))
        first = wall.boards[0]
        # Compared heatmaps are shown whole. A single one scrolls under its own labels.
        whole = least_size(first.down, first.across, self.fontMetrics())
        self._least = whole if wall.compares else QSize(1, 1)
        for view, heading, board in zip(self.views, self._headings, wall.boards, strict=True):
            say(heading, board.heading, "strong")
            view.setMinimumSize(self._least)
            view.show_board(board)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _add(self, view: HeatmapView) -> None:
        heading = label(wrap=False)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        view.pointed.connect(lambda: self.pointed.emit(view))
        view.picked.connect(lambda: self._pick(view))
        view.opened.connect(lambda: self.opened.emit(view))
        self.views.append(view)
        self._headings.append(heading)
        self._panels.append(panel(column(heading, view, spacing=2)))
        self._columns = 0

    def _pick(self, picked: HeatmapView) -> None:
        for view in self.views:
            if view is not picked:
                view.unpick()
        if picked.current:
            point = picked.viewport().mapTo(self.sheet, picked.cell_centre(picked.current))
            self.ensureVisible(point.x(), point.y(), 20, 20)
        self.picked.emit(picked)

    def _arrange(self) -> None:
        # The scroll bar is always allowed for, or its coming and going would move the columns.
        room = self.width() - self.verticalScrollBar().sizeHint().width() + _GAP
        rows = math.ceil(len(self.views) / max(1, room // (self._least.width() + _GAP)))
        columns = math.ceil(len(self.views) / rows)
        if columns == self._columns:
            return
        self._columns = columns
        for at in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(at, int(at < columns))
        for at, each in enumerate(self._panels):
            self._grid.removeWidget(each)
            self._grid.addWidget(each, *divmod(at, columns))
