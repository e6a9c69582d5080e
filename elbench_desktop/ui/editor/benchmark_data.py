"""Getting ELBench onto this computer: by download, or from a folder or zip file."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core import limits
from elbench_desktop.core.inventory import InstalledFile
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import disabled, folded, form
from elbench_desktop.ui.dialogs import accepted, choose_file, choose_folder
from elbench_desktop.ui.editor.suite_words import inventory_line
from elbench_desktop.ui.status import DownloadBar, Status
from elbench_desktop.ui.widgets import STRETCH, button, column, panel, row


class BenchmarkData(QWidget):
    added = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.status = Status()
        self._download = button(tr("Download ELBench"), lambda: self._install(self._fetch))
        self._progress = DownloadBar(self._stop)
        self._mirror = QLineEdit()
        self._mirror.setPlaceholderText(tr("None: download from huggingface.co"))
        from_disk = row(
            button(tr("Add a folder…"), lambda: self._install(lambda: self._add(zipped=False))),
            button(tr("Add a zip file…"), lambda: self._install(lambda: self._add(zipped=True))),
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
        self.setLayout(column(self.status, self._progress, self._ways, spacing=6))
        self.status.say(tr("Looking for ELBench on this computer…"))

    async def refresh(self) -> None:
        def look() -> tuple[tuple[InstalledFile, ...], str]:
            return self._workspace.benchmark.inventory(), self._workspace.benchmark.mirror

        files, mirror = await asyncio.to_thread(look)
        present = [not file.part.missing for file in files]
        self.status.say(inventory_line(files), "good" if any(present) else "body")
        self._download.setText(tr("Download ELBench"))
        self._download.setHidden(all(present))
        if not self._mirror.isModified():
            self._mirror.setText(mirror)

    def _install(self, way: Callable[[], Awaitable[bool]]) -> None:
        async def install() -> None:
            with disabled(self._ways):
                if await way():
                    await self.refresh()
                    self.added.emit()

        self.status.do(install)

    async def _add(self, *, zipped: bool) -> bool:
        path = await (
            choose_file(self, tr("Choose ELBench's zip file"), tr("Zip files (*.zip)"))
            if zipped
            else choose_folder(self, tr("Choose the folder with ELBench's questions"))
        )
        if path:
            self.status.say(tr("Copying the questions…"))
            await asyncio.to_thread(self._workspace.benchmark.add, path)
        return path is not None

    async def _fetch(self) -> bool:
        self.status.say(tr("Starting the download…"))
        with self._progress.shown():
            self._progress.cancel.setFocus()
            await self._workspace.benchmark.download(self._mirror.text(), self._advance)
        return True

    def _stop(self) -> None:
        self.status.stop(tr("The download is stopped. What has arrived is kept."))
        self._download.setText(tr("Continue the download"))

    def _advance(self, done: int, total: int) -> None:
        self._progress.bar.advance(done, total)
        sizes = {"done": done / limits.MB, "total": total / limits.MB}
        self.status.say(tr("Downloaded {done:.1f} of {total:.1f} MB…", **sizes))


async def show_benchmark_data(parent: QWidget, workspace: Workspace) -> None:
    dialog, data = QDialog(parent), BenchmarkData(workspace)
    dialog.setWindowTitle(tr("Add benchmark data"))
    dialog.resize(520, 280)
    close = row(STRETCH, button(tr("Close"), dialog.accept))
    dialog.setLayout(column(data, STRETCH, close, margin=22))
    await data.refresh()
    await accepted(dialog)
