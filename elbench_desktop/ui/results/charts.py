"""The Charts tab: the report's own charts, drawn at the screen's resolution."""

from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel, QSizePolicy

from elbench_desktop.core.language import tr
from elbench_desktop.ui.results.figures import Figures, Scope, chart_scope
from elbench_desktop.ui.results.tab import ResultTab, chooser, offer
from elbench_desktop.ui.widgets import column, scrolling

_MIN_ZOOM, _MAX_ZOOM = 0.7, 1.5  # below the least, the type is too small and the chart scrolls
_HEATMAPS = ("depths:", "difference:")
_MAX_PIXELS = 16_000_000


@dataclass(frozen=True)
class Drawing:
    choices: list[tuple[str, str]]
    scope: Scope | None  # the answers behind the chart; None for all
    image: QImage | None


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
    clicked = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.pixmap().isNull():
            self.clicked.emit()


class ChartsTab(ResultTab):
    def __init__(self) -> None:
        super().__init__()
        self._scope: Scope | None = None
        self.chooser = chooser(tr("Which chart"))
        self.chooser.activated.connect(self.redo)
        self.picture = _Picture()
        self.picture.setProperty("look", "muted")
        self.picture.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.picture.setCursor(Qt.CursorShape.PointingHandCursor)
        self.picture.setToolTip(tr("Click to list the answers behind this chart."))
        self.picture.clicked.connect(lambda: self.scope_chosen.emit(self._scope))
        self._area = scrolling(self.picture)
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self.chooser, self._area, margin=10))
        self.empty()

    def draw(self, figures: Figures) -> None:
        chosen, scale = self.chooser.currentData(), self.devicePixelRatioF()
        room = self._area.size() - QSize(self._area.verticalScrollBar().sizeHint().width() + 2, 2)

        def compute() -> Drawing:
            # The many heatmaps have a tab of their own, and would bury the other charts.
            charts = sorted(figures.charts, key=lambda c: c.id.startswith(_HEATMAPS))
            chart = next((c for c in charts if c.id == chosen), charts[0] if charts else None)
            return Drawing(
                [(c.title, c.id) for c in charts],
                chart_scope(figures, chart) if chart else None,
                draw_svg(chart.svg, room, scale) if chart else None,
            )

        self.work.request(compute, self._present)

    def empty(self) -> None:
        self.chooser.clear()
        self.picture.setText(tr("The charts appear here as the answers arrive."))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _present(self, drawing: Drawing) -> None:
        if drawing.image is None:
            self.empty()
            return
        self._scope = drawing.scope
        offer(self.chooser, drawing.choices)
        self.picture.setPixmap(QPixmap.fromImage(drawing.image))
        self.picture.setAccessibleName(self.chooser.currentText())
