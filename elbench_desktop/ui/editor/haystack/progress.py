"""A line that says how reading or downloading a text is going."""

from PySide6.QtWidgets import QProgressBar, QWidget
from shiboken6 import isValid

from elbench_desktop.ui.widgets import Look, column, label, say


class ProgressLine(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._words, self._bar = label(), QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(name)
        self.setLayout(column(self._words, self._bar, spacing=4))
        self.settle("")

    def begin(self, text: str) -> None:
        self.settle(text, "muted")
        self._bar.setRange(0, 0)
        self._bar.show()

    def advance(self, done: int, total: int) -> None:
        if isValid(self):  # a worker thread may outlive the dialog
            self._bar.setRange(0, 1000)
            self._bar.setValue(min(1000, 1000 * done // max(total, 1)))

    def settle(self, text: str, look: Look = "body") -> None:
        say(self._words, text, look)
        self._bar.hide()
        self.setHidden(not text)
