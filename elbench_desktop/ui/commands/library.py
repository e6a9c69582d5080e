"""What the Library's buttons do. Each public method starts its command and returns."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget

from elbench_desktop.app.library import DAYS_KEPT, Librarian, days_left
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.ui.commands.backups import back_up
from elbench_desktop.ui.dialogs import accepted, question_dialog
from elbench_desktop.ui.docks.library import run_details
from elbench_desktop.ui.widgets import label

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench


class LibraryCommands(QObject):
    just_deleted = Signal(object)  # the RunInfos that Undo would bring back

    def __init__(self, window: "MainWindow", library: Librarian) -> None:
        super().__init__(window)
        self._window, self._library = window, library

    def rename(self, info: RunInfo) -> None:
        async def errand(bench: "Workbench") -> None:
            name = await self._ask(tr("Rename this run"), tr("Name"), info.name, tr("Rename"))
            if name is not None:
                renamed = await asyncio.to_thread(self._library.rename, info.id, name)
                await bench.follow_rename(renamed)

        self._window.do(errand)

    def tag(self, info: RunInfo) -> None:
        async def errand(bench: "Workbench") -> None:
            field, now = tr("Tags, with commas between them"), ", ".join(info.tags)
            if (tags := await self._ask(tr("Tag this run"), field, now, tr("Save"))) is not None:
                await asyncio.to_thread(self._library.set_tags, info.id, [tags])
                bench.control.runs_changed.emit()

        self._window.do(errand)

    def duplicate(self, info: RunInfo) -> None:
        self._window.do(lambda bench: bench.duplicate(info.id))

    def run_again(self, info: RunInfo) -> None:
        self._window.do(lambda bench: bench.starting.run_afresh(info.id))

    def share(self, info: RunInfo) -> None:
        self._window.do(lambda bench: bench.files.share(info))

    def compare(self, runs: Sequence[RunInfo]) -> None:
        self._window.do(lambda bench: bench.compare_runs([info.id for info in reversed(runs)]))

    def delete(self, runs: Sequence[RunInfo]) -> None:
        async def errand(bench: "Workbench") -> None:
            deleted: list[RunInfo] = []
            try:
                for info in runs:
                    deleted.append(await asyncio.to_thread(self._library.delete, info.id))
                    bench.close_run(info.id)
                    self.just_deleted.emit(deleted)
            finally:
                bench.control.runs_changed.emit()

        self._window.do(errand)

    def undelete(self, runs: Sequence[RunInfo]) -> None:
        self._window.do(lambda bench: self._bring_back(bench, runs))

    def choose_deleted(self) -> None:
        self._window.do(self._choose_deleted)

    def back_up(self) -> None:
        self._window.do(lambda bench: back_up(self._window, bench.workspace.home))

    def restore(self) -> None:
        self._window.restore_backup()

    async def _bring_back(self, bench: "Workbench", runs: Sequence[RunInfo]) -> None:
        self.just_deleted.emit([])
        for info in runs:
            await asyncio.to_thread(self._library.undelete, info.id, info.deleted)
            bench.control.runs_changed.emit()

    async def _choose_deleted(self, bench: "Workbench") -> None:
        runs = await asyncio.to_thread(self._library.find, deleted=True)
        rows = QListWidget()
        rows.setAccessibleName(tr("Deleted runs"))
        rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for info in runs:
            left = tr_count("{count} day left", "{count} days left", days_left(info))
            rows.addItem(f"{info.name}\n{run_details(info)}  ·  {left}")
        rows.setCurrentRow(0)
        note = tr("A deleted run is kept for {days} days, then removed for good.", days=DAYS_KEPT)
        content = rows if runs else label(tr("There are none now."))
        dialog, proceed = question_dialog(
            self._window, tr("Recently deleted"), tr("Bring back"), label(note, "muted"), content
        )
        proceed.setEnabled(bool(runs))
        if await accepted(dialog):
            await self._bring_back(bench, [runs[rows.currentRow()]])

    async def _ask(self, title: str, field: str, text: str, action: str) -> str | None:
        box = QLineEdit(text)
        box.setAccessibleName(field)
        box.selectAll()
        dialog, _ = question_dialog(self._window, title, action, label(field), box)
        box.setFocus()
        return box.text() if await accepted(dialog) else None
