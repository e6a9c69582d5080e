"""The app's pictures, in the colour of the theme."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel

from elbench_desktop.core.paths import shipped
from elbench_desktop.ui.theme import colours

_SHARPNESS = 3


def picture(name: str, size: int) -> QPixmap:
    svg = shipped("resources", "icons", f"{name}.svg").read_bytes()
    pixmap = QPixmap(size * _SHARPNESS, size * _SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg.replace(b"currentColor", colours().accent.encode())).render(painter)
    pixmap.setDevicePixelRatio(_SHARPNESS)
    return pixmap


class Picture(QLabel):
    """It changes colour with the theme."""

    def __init__(self, name: str, size: int) -> None:
        super().__init__()
        self._name, self._size = name, size
        self.setPixmap(picture(name, size))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.setPixmap(picture(self._name, self._size))
        super().changeEvent(event)
