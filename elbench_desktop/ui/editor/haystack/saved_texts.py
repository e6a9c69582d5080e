"""The texts that are kept on this computer: listing, previewing and deleting them."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import text_area
from elbench_desktop.ui.dialogs import accepted, confirm
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row

if TYPE_CHECKING:
    from elbench_desktop.app.sources import SavedSource


class _SavedTexts(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent.window())
        self._workspace = workspace
        self._sources: Sequence[SavedSource] = ()
        self.setWindowTitle(tr("Saved texts"))
        self.resize(620, 480)
        self._list, self._preview = QListWidget(), text_area(None, tr("How the text begins"))
        self._list.setAccessibleName(tr("Saved texts"))
        self._list.currentRowChanged.connect(lambda: spawn(self._show_chosen(), self))
        self._preview.setReadOnly(True)
        self._nothing = label(tr("Nothing is saved yet. Downloaded texts appear here."), "muted")
        self._delete = button(tr("Delete"), lambda: spawn(self._delete_chosen(), self))
        buttons = row(self._delete, STRETCH, button(tr("Close"), self.accept))
        self.setLayout(column(self._nothing, self._list, self._preview, buttons, margin=22))

    async def refresh(self) -> None:
        sources = await asyncio.to_thread(lambda: self._workspace.sources.all())
        self._list.clear()
        self._sources = sources
        self._list.addItems(
            [tr("{name}  ·  {tokens:,} tokens", name=s.name, tokens=s.tokens) for s in sources]
        )
        self._list.setCurrentRow(0)
        self._nothing.setHidden(bool(sources))
        self._delete.setEnabled(bool(sources))

    def _chosen(self) -> "SavedSource | None":
        place = self._list.currentRow()
        return self._sources[place] if place >= 0 else None

    async def _show_chosen(self) -> None:
        source = self._chosen()
        text = await asyncio.to_thread(self._workspace.sources.preview, source.id) if source else ""
        if source == self._chosen():
            self._preview.setPlainText(f"{source.credit}\n\n{text}" if source else "")

    async def _delete_chosen(self) -> None:
        if not (source := self._chosen()):
            return
        question = tr("Delete the app's copy of {name}? Results are kept.", name=source.name)
        if await confirm(self, question, tr("Delete")):
            await asyncio.to_thread(self._workspace.sources.delete, source.id)
            await self.refresh()


async def show_saved_texts(parent: QWidget, workspace: Workspace) -> None:
    dialog = _SavedTexts(parent, workspace)
    await dialog.refresh()
    await accepted(dialog)
