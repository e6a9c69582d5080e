"""What is on the screen as a PNG file, for the views that the report has no chart of."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.files import replacing
from elbench_desktop.ui.theme import colours

_MARGIN = 16
_PRINT_DPI = 300
_SCALE = 3  # about its size on the screen, when printed


def picture_of(caption: str, parts: Sequence[QWidget]) -> QImage:
    """`parts` one under another, each whole even if it is scrolled."""
    width, wrapped = max(part.width() for part in parts), int(Qt.TextFlag.TextWordWrap)
    words = parts[0].fontMetrics().boundingRect(QRect(0, 0, width, 0), wrapped, caption).height()
    height = words + sum(part.height() + _MARGIN for part in parts) + 2 * _MARGIN
    image = QImage((width + 2 * _MARGIN) * _SCALE, height * _SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SCALE)
    image.fill(QColor(colours().window))
    with QPainter(image) as painter:
        painter.setFont(parts[0].font())
        painter.setPen(QColor(colours().text))
        painter.drawText(QRect(_MARGIN, _MARGIN, width, words), wrapped, caption)
        top = words + 2 * _MARGIN
        for part in parts:
            part.render(painter, QPoint(_MARGIN, top))
            top += part.height() + _MARGIN
    return image


def save_png(image: QImage, path: Path) -> None:
    image.setDotsPerMeterX(round(_PRINT_DPI / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes
    with replacing(path) as file:
        file.write(buffer.data().data())
