"""A line that says how the last thing that the user asked for is going."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from elbench_desktop.core.errors import UserError
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import Look, say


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
