"""The Charts tab: the report's own charts, drawn at the screen's resolution."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel, QSizePolicy, QStackedWidget

from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.palette import darkened
from elbench_desktop.ui.controls import drop_down, offer
from elbench_desktop.ui.results.chart_tools import ChartTools
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.scopes import Scope, chart_scope
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.theme import DARK, colours
from elbench_desktop.ui.widgets import column, row, scrolling

if TYPE_CHECKING:
    from elbench_desktop.report.charts.chart import Chart

_MIN_ZOOM, _MAX_ZOOM = 0.7, 1.5  # below the least, the type is too small and the chart scrolls
_HEATMAPS = ("modules", "parts", "topics", "depths:")
_MAX_PIXELS = 16_000_000


@dataclass(frozen=True)
class Drawing:
    choices: list[tuple[str, str]] | None  # None when they are as before
    chart: "Chart"
    scope: Scope | None  # the answers behind the chart; None for all
    image: QImage


def _each_chart(figures: Figures, wanted: str = "") -> "Iterator[Chart]":
    """Their figures are worked out only as far as is needed to reach the one `wanted`."""
    from elbench_desktop.report.charts.catalogue import grids_chart, long_charts, overall_charts

    if not wanted.startswith(_HEATMAPS):
        yield from overall_charts(figures.results, figures.summary)
        yield from long_charts(figures.results)
    # The many heatmaps have a tab of their own, and would bury the other charts.
    for grid in figures.grids:
        yield grids_chart(figures.results, grid.id, grid.title, [grid])


def draw_svg(svg: str, room: QSize, scale: float) -> QImage:
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    size = renderer.defaultSize()
    across, down = room.width() / size.width(), room.height() / size.height()
    # Shown whole, with its legend, if it can be; else it scrolls, at no more than its own size.
    fitting = min(across, down if down >= _MIN_ZOOM else 1, _MAX_ZOOM)
    zoom = max(_MIN_ZOOM, fitting) * scale
    zoom = min(zoom, (_MAX_PIXELS / size.width() / size.height()) ** 0.5)
    image = QImage(size * zoom, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        renderer.render(painter)
    image.setDevicePixelRatio(scale)
    return image


class _Picture(QLabel):
    clicked = Signal(float, float)  # in widths of the picture, from its corner

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.pixmap().isNull():
            wide, point = self.pixmap().deviceIndependentSize().width(), event.position()
            self.clicked.emit((point.x() - (self.width() - wide) / 2) / wide, point.y() / wide)


class ChartsTab(ResultTab):
    def __init__(self) -> None:
        super().__init__()
        self._drawing: Drawing | None = None
        self._listed: object = None  # the state of the run when its charts were last listed
        self.tools = ChartTools(self)
        self.chooser = drop_down(tr("Which chart"))
        self.chooser.activated.connect(self.redo)
        self.picture = _Picture()
        self.picture.setProperty("look", "muted")
        self.picture.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.picture.setCursor(Qt.CursorShape.PointingHandCursor)
        self.picture.setToolTip(tr("Click a name, a dot or a cell to list its answers."))
        self.picture.clicked.connect(self._open)
        self._area = scrolling(self.picture)
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._area)
        self._pages.addWidget(self.tools.table)
        self.tools.as_table.toggled.connect(self._pages.setCurrentIndex)
        header = row(self.chooser, self.tools)
        header.setStretch(0, 1)
        self.setLayout(column(header, self._pages, margin=10))
        self.empty()

    def draw(self, figures: Figures) -> None:
        chosen, scale = self.chooser.currentData(), self.devicePixelRatioF()
        room = self._pages.size() - QSize(self._area.verticalScrollBar().sizeHint().width() + 2, 2)
        dark, state = colours() is DARK, figures.results.info.state
        relist = state is not self._listed

        def compute() -> Drawing:
            found = (
                None
                if relist
                else next((c for c in _each_chart(figures, chosen) if c.id == chosen), None)
            )
            every = [] if found else list(_each_chart(figures))
            chart = found or next((c for c in every if c.id == chosen), every[0])
            return Drawing(
                [(c.title, c.id) for c in every] or None,
                chart,
                chart_scope(figures, chart),
                draw_svg(darkened(chart.svg) if dark else chart.svg, room, scale),
            )

        self.work.request(compute, lambda drawing: self._present(drawing, state))

    def empty(self) -> None:
        self._drawing = self._listed = None
        self.chooser.clear()
        self.tools.offer(None)
        self.picture.setText(tr("The charts appear here as the answers arrive."))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._refresh()

    def _present(self, drawing: Drawing, state: object) -> None:
        self._drawing, self._listed = drawing, state
        if drawing.choices:
            offer(self.chooser, drawing.choices)
        self.tools.offer(drawing.chart)
        self.picture.setPixmap(QPixmap.fromImage(drawing.image))
        self.picture.setAccessibleName(drawing.chart.title)
        self.picture.setAccessibleDescription(drawing.chart.description)

    def _open(self, across: float, down: float) -> None:
        if self._drawing:
            canvas = self._drawing.chart.canvas
            if target := canvas.target_at(across * canvas.width, down * canvas.width):
                self.tools.open(target)
            else:
                self.scope_chosen.emit(self._drawing.scope)
