"""Getting ELBench onto this computer: by download, or from a folder or zip file."""

import asyncio
from collections.abc import Awaitable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar, QWidget
from shiboken6 import isValid

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core import limits
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.inventory import InstalledFile
from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import accepted, choose_file, choose_folder
from elbench_desktop.ui.editor.controls import folded, form
from elbench_desktop.ui.editor.suite_words import inventory_line
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, say


class BenchmarkData(QWidget):
    added = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._task: asyncio.Task[object] | None = None
        self._status = label(tr("Looking for ELBench on this computer…"), "muted")
        self._download = button(tr("Download ELBench"), lambda: self._begin(self._fetch()))
        self._cancel = button(tr("Cancel the download"), lambda: self._task and self._task.cancel())
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(tr("Download progress"))
        self._progress = panel(row(self._bar, self._cancel))
        self._progress.hide()
        self._mirror = QLineEdit()
        self._mirror.setPlaceholderText(tr("None: download from huggingface.co"))
        from_disk = row(
            button(tr("Add a folder…"), lambda: self._begin(self._add(zipped=False))),
            button(tr("Add a zip file…"), lambda: self._begin(self._add(zipped=True))),
            STRETCH,
        )
        others = panel(column(from_disk, form((tr("Mirror address"), self._mirror))))
        self._ways = panel(
            column(
                row(self._download, STRETCH),
                folded(tr("Use a folder, zip file or mirror"), others),
                spacing=2,
            )
        )
        self.setLayout(column(self._status, self._progress, self._ways, spacing=6))

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    async def refresh(self) -> None:
        def look() -> tuple[tuple[InstalledFile, ...], str]:
            return self._workspace.benchmark.inventory(), self._workspace.benchmark.mirror

        files, mirror = await asyncio.to_thread(look)
        present = [not file.part.missing for file in files]
        say(self._status, inventory_line(files), "good" if any(present) else "body")
        self._download.setText(tr("Download ELBench"))
        self._download.setHidden(all(present))
        if not self._mirror.isModified():
            self._mirror.setText(mirror)

    def _begin(self, errand: Awaitable[bool]) -> None:
        self._ways.setEnabled(False)
        self._task = spawn(self._install(errand), self)

    async def _install(self, errand: Awaitable[bool]) -> None:
        try:
            if await errand:
                await self.refresh()
                self.added.emit()
        except UserError as error:
            say(self._status, str(error), "problem")
        finally:
            if isValid(self):  # closing the window also ends the errand
                self._progress.hide()
                self._ways.setEnabled(True)

    async def _add(self, *, zipped: bool) -> bool:
        path = await (
            choose_file(self, tr("Choose ELBench's zip file"), tr("Zip files (*.zip)"))
            if zipped
            else choose_folder(self, tr("Choose the folder with ELBench's questions"))
        )
        if path:
            say(self._status, tr("Copying the questions…"))
            await asyncio.to_thread(self._workspace.benchmark.add, path)
        return path is not None

    async def _fetch(self) -> bool:
        say(self._status, tr("Starting the download…"))
        self._bar.setRange(0, 0)
        self._progress.show()
        self._cancel.setFocus()
        try:
            await self._workspace.benchmark.download(self._mirror.text(), self._advance)
        except asyncio.CancelledError:
            if isValid(self):
                say(self._status, tr("The download is stopped. What has arrived is kept."))
                self._download.setText(tr("Continue the download"))
            raise
        return True

    def _advance(self, done: int, total: int) -> None:
        self._bar.setRange(0, 1000)
        self._bar.setValue(1000 * done // max(total, 1))
        sizes = {"done": done / limits.MB, "total": total / limits.MB}
        say(self._status, tr("Downloaded {done:.1f} of {total:.1f} MB…", **sizes))


async def show_benchmark_data(parent: QWidget, workspace: Workspace) -> None:
    dialog, data = QDialog(parent), BenchmarkData(workspace)
    dialog.setWindowTitle(tr("Add benchmark data"))
    dialog.resize(520, 280)
    close = row(STRETCH, button(tr("Close"), dialog.accept))
    dialog.setLayout(column(data, STRETCH, close, margin=22))
    await data.refresh()
    await accepted(dialog)
