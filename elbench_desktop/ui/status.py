"""Lines and bars that show how the last thing that the user asked for is going."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget
from shiboken6 import isValid

from elbench_desktop.core.errors import UserError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import Look, button, column, label, row, say

_STEPS = 1000  # a bar cannot count to a model's size in bytes


class Status(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self._errand: asyncio.Task[object] | None = None
        self.say("")

    @property
    def busy(self) -> bool:
        return bool(self._errand and not self._errand.done())

    def say(self, text: str, look: Look = "muted") -> None:
        say(self, text, look)

    def do(self, errand: Callable[[], Awaitable[None]]) -> None:
        """A new errand replaces the last, so that a slow server never has the last word."""
        last = self._errand

        async def attempt() -> None:
            if last and last.cancel():
                await asyncio.wait([last])
            try:
                await errand()
            except UserError as error:
                self.say(str(error), "problem")

        self._errand = spawn(attempt(), self)

    def stop(self, text: str = "") -> None:
        if self._errand:
            self._errand.cancel()
        self.say(text)


class ProgressBar(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setTextVisible(False)
        self.setAccessibleName(name)

    def advance(self, done: int, total: int) -> None:
        if isValid(self):  # a worker thread may outlive the dialog
            self.setRange(0, _STEPS)
            self.setValue(min(_STEPS, _STEPS * done // max(total, 1)))


class ProgressLine(QWidget):
    """Words, with a bar under them while the work goes on."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._words, self.bar = label(), ProgressBar(name)
        self.setLayout(column(self._words, self.bar, spacing=4))
        self.settle("")

    def begin(self, text: str) -> None:
        self.settle(text, "muted")
        self.bar.setRange(0, 0)
        self.bar.show()

    def settle(self, text: str, look: Look = "body") -> None:
        say(self._words, text, look)
        self.bar.hide()
        self.setHidden(not text)


class DownloadBar(QWidget):
    def __init__(self, cancel: Callable[[], object]) -> None:
        super().__init__()
        self.bar = ProgressBar(tr("Download progress"))
        self.cancel = button(tr("Cancel the download"), cancel)
        self.setLayout(row(self.bar, self.cancel))
        self.hide()

    @contextmanager
    def shown(self) -> Iterator[None]:
        self.bar.setRange(0, 0)
        self.show()
        try:
            yield
        finally:
            if isValid(self):  # closing the window also ends the download
                self.hide()
