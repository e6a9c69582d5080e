"""What the right-hand sides of the page have in common."""

import asyncio
from collections.abc import Sequence

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLayout, QWidget

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.ui.models.picker import Picker
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.status import Status
from elbench_desktop.ui.widgets import STRETCH, button, column, row


class Pane(QWidget):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self.shelf, self.accounts = shelf, shelf.workspace.accounts
        self.status = Status()

    async def enter(self) -> None:
        """Called each time it comes into view."""

    def open_in_browser(self, address: str) -> None:
        url = QUrl(address)
        if not (url.scheme() in ("http", "https") and QDesktopServices.openUrl(url)):
            advice = tr("Your browser did not open. Copy this into it: {address}", address=address)
            self.status.say(advice, "problem")


class PickingPane(Pane):
    """It ends in a list of models to tick and add."""

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.picker = Picker()
        self._add = button(
            tr("Add ticked models"), lambda: self.status.do(self.add_ticked), primary=True
        )
        self.show_models(False)

    def lay_out(self, parts: Sequence[QWidget | QLayout], *extras: QWidget) -> None:
        layout = column(*parts, self.status, spacing=10)
        layout.addWidget(self.picker, 1000)  # the stretch below counts only while it is hidden
        layout.addLayout(row(*extras, STRETCH, self._add))
        layout.addStretch(1)
        self.setLayout(layout)

    def show_models(self, shown: bool) -> None:
        if not shown:
            self.picker.clear()
        self.picker.setVisible(shown)
        self._add.setVisible(shown)

    def warn(self, text: str) -> None:
        self.shelf.warned.emit(text)

    async def add_ticked(self) -> None:
        if not (offers := self.picker.ticked()):
            raise InputError(tr("Tick at least one model in the list."))
        await self.add([await asyncio.to_thread(self.accounts.to_save, *each) for each in offers])

    async def add(self, specs: Sequence[ModelSpec]) -> None:
        await self.shelf.add(specs)
        self.picker.untick()
        self.status.say("")
