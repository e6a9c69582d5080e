"""The user's own document: choosing it, and what it turns out to hold."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import line_box
from elbench_desktop.ui.dialogs import choose_file, choose_folder
from elbench_desktop.ui.editor.haystack.words import language_names, pages_text, site_names
from elbench_desktop.ui.fields import Fields
from elbench_desktop.ui.status import ProgressLine
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, plain_tooltip, row

if TYPE_CHECKING:
    from elbench_desktop.app.sources import DocumentInfo


def _found_text(info: "DocumentInfo") -> str:
    facts = {"pages": pages_text(info.pages), "language": language_names()[info.language]}
    if info.own_pages:
        return tr("{pages}, in {language}.", **facts)
    return tr("About {pages} of a typical book, in {language}.", **facts)


class DocumentChoice(QWidget):
    """`info` is None until the document is read, and `problem` says why it could not be."""

    settled = Signal(bool)  # whether the user has just chosen this text

    def __init__(self, workspace: Workspace, fields: Fields) -> None:
        super().__init__()
        self._workspace, self._fields = workspace, fields
        self.info: DocumentInfo | None = None
        self.problem = ""
        self.arriving = False  # a newly chosen document is still being read
        self._shown: Path | None = fields.get("source")
        self._reading: asyncio.Task[object] | None = None
        self._file = line_box(tr("Document"), tr("Drop a PDF, Word, EPUB or text file here"))
        self._file.setReadOnly(True)
        self._file.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._file.setAcceptDrops(False)  # so that a drop reaches the card
        self._status = ProgressLine(tr("Reading progress"))
        self._forget = button(tr("Remove"), lambda: fields.set("source", None))
        self._forget.setAccessibleName(tr("Remove the document"))
        ways = row(
            button(tr("Choose a text…"), lambda: spawn(self._pick(folder=False), self)),
            button(tr("A folder…"), lambda: spawn(self._pick(folder=True), self)),
            STRETCH,
        )
        self.setLayout(column(row(self._file, self._forget), self._status, ways, spacing=6))
        self._show(chosen=False)
        fields.changed.connect(self._follow)

    def use(self, path: Path) -> None:
        self._fields.set("online", None)
        self._fields.set("language", None)  # the document's own
        self._shown = None  # read it even if it is the same file, which may have been mended
        self._fields.set("source", path)

    async def _pick(self, *, folder: bool) -> None:
        from elbench_desktop.app.sources import SUFFIXES

        endings = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        kinds = tr("Documents ({endings});;All files (*)", endings=endings)
        path = await (
            choose_folder(self, tr("Choose a folder of documents"))
            if folder
            else choose_file(self, tr("Choose your textbook or other long text"), kinds)
        )
        if path:
            self.use(path)

    def _follow(self) -> None:
        if self._fields.get("source") != self._shown:
            self._shown = self._fields.get("source")
            self._show(chosen=True)
        elif self._shown is None:
            self._say_stand_in()

    def _show(self, *, chosen: bool) -> None:
        if self._reading:
            self._reading.cancel()
        self.info, self.problem = None, ""
        self.arriving = chosen and self._shown is not None
        self._file.setText(self._shown.name if self._shown else "")
        self._file.setToolTip(plain_tooltip(str(self._shown)) if self._shown else "")
        self._forget.setHidden(self._shown is None)
        if self._shown:
            self._status.begin(tr("Reading {file}…", file=self._shown.name))
            self._reading = spawn(self._read(self._shown, chosen=chosen), self)
        else:
            self._say_stand_in()
            self.settled.emit(chosen)

    def _say_stand_in(self) -> None:
        if online := self._fields.get("online"):
            words = tr("The text is downloaded: {site}.", site=site_names()[online["site"]])
        else:
            words = tr("Without a document, the app makes up a text.")
        self._status.settle(words, "muted")

    async def _read(self, path: Path, *, chosen: bool) -> None:
        loop = asyncio.get_running_loop()

        def advance(done: int, total: int) -> None:
            loop.call_soon_threadsafe(self._status.bar.advance, done, total)

        try:
            self.info = await asyncio.to_thread(
                lambda: self._workspace.sources.describe(path, advance)
            )
            self._status.settle("\n".join((_found_text(self.info), *self.info.notes)), "good")
        except UserError as error:
            self.problem = str(error)
            self._status.settle(self.problem, "problem")
        self.arriving = False
        self.settled.emit(chosen)
