"""Dropping a file or folder on a widget."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.errors import present_error


class _DropFilter(QObject):
    def __init__(self, widget: QWidget, take: Callable[[Path], object]) -> None:
        super().__init__(widget)
        self._take = take

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not isinstance(watched, QWidget):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file would be deleted
        event.accept()
        if event.type() == QEvent.Type.Drop:
            if len(paths) == 1:
                self._take(paths[0])
            else:
                advice = tr("Drop one file. To use several, put them in a folder and drop that.")
                present_error(watched, InputError(advice))
        return True


def accept_drops(widget: QWidget, take: Callable[[Path], object]) -> None:
    widget.setAcceptDrops(True)
    widget.installEventFilter(_DropFilter(widget, take))
