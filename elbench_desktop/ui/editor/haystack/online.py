"""Texts from the web, in place of the user's own."""

import asyncio
from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from elbench_desktop.app.fields import validated
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.haystack import OnlineSource
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, form
from elbench_desktop.ui.editor.haystack.saved_texts import show_saved_texts
from elbench_desktop.ui.editor.haystack.words import site_names
from elbench_desktop.ui.fields import Fields
from elbench_desktop.ui.status import ProgressLine
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, row


class OnlineChoice(QWidget):
    def __init__(self, workspace: Workspace, fields: Fields, longest: Callable[[], int]) -> None:
        super().__init__()
        self._workspace, self._fields, self._longest = workspace, fields, longest
        self._task: asyncio.Task[object] | None = None
        self._sites = [None, *site_names()]
        self._site, self._topic = drop_down(), QLineEdit(fields.get("online", {}).get("topic", ""))
        self._site.addItems([tr("None"), *site_names().values()])
        self._topic.setPlaceholderText(tr("Optional"))
        self._site.activated.connect(self._write)
        self._topic.textEdited.connect(self._write)
        self._rows = form((tr("Text from the web"), self._site), (tr("Topic"), self._topic))
        self._status = ProgressLine(tr("Download progress"))
        self._download = button(tr("Download now"), self._begin)
        self._cancel = button(tr("Cancel the download"), self._stop)
        saved = button(tr("Saved texts…"), lambda: spawn(show_saved_texts(self, workspace), self))
        buttons = row(self._download, self._cancel, saved, STRETCH)
        self.setLayout(column(self._rows, self._status, buttons))
        self._follow()
        fields.changed.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def _write(self) -> None:
        self._stop()
        self._status.settle("")
        site, topic = self._sites[self._site.currentIndex()], self._topic.text().strip()
        self._fields.set("online", {"site": site, "topic": topic} if site else None)
        if site:
            self._fields.set("source", None)

    def _follow(self) -> None:
        if not isValid(self):  # closing the dialog also ends a download
            return
        site = self._fields.get("online", {}).get("site")
        self._site.setCurrentIndex(self._sites.index(site))
        self._rows.setRowVisible(1, site in ("wikipedia", "arxiv"))
        self._download.setHidden(site is None or self.busy)
        self._cancel.setHidden(not self.busy)

    def _begin(self) -> None:
        self._status.begin(tr("Downloading…"))
        self._task = spawn(self._fetch(), self)
        self._task.add_done_callback(lambda _: self._follow())
        self._follow()

    def _stop(self) -> None:
        if self._task and self._task.cancel():
            self._status.settle(tr("The download is stopped."))

    async def _fetch(self) -> None:
        source = validated(OnlineSource, self._fields.get("online"))
        language = self._fields.get("language")
        try:
            await self._workspace.sources.fetch(
                source, self._longest(), language, self._status.bar.advance
            )
        except UserError as error:
            self._status.settle(str(error), "problem")
        else:
            self._status.settle(tr("The text is saved on this computer."), "good")
