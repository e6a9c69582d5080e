"""Qt's application object: its screen, and the files that macOS asks it to open."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from elbench_desktop.core.language import tr


class Application(QApplication):
    def __init__(self) -> None:
        self._early_files: list[Path] = []
        self._take: Callable[[Path], object] = self._early_files.append
        remarks: list[str] = []

        def explain_if_fatal(kind: QtMsgType, _context: object, message: str) -> None:
            if kind != QtMsgType.QtFatalMsg:
                remarks.append(message)
                return
            advice = tr(
                "ELBench Desktop found no screen to show its window on. Start it from your "
                "desktop, or use the `elbench` command, which needs no screen."
            )
            print(advice, *remarks, sep="\n", file=sys.stderr, flush=True)
            os._exit(1)  # on returning, Qt would abort

        qInstallMessageHandler(explain_if_fatal)
        # Not `setStyle`, for whose result PySide would first build all of QStyle's constants.
        super().__init__([*sys.argv[:1], "-style", "Fusion"])
        qInstallMessageHandler(None)
        self.setApplicationName("ELBench Desktop")
        self.setQuitOnLastWindowClosed(False)  # the loop must outlive the window to save a run

    def hand_files_to(self, take: Callable[[Path], object]) -> None:
        self._take = take
        while self._early_files:
            take(self._early_files.pop(0))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._take(Path(event.file()))
            return True
        return super().event(event)
