"""The commands that write the results on show to a file."""

import asyncio

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import choose_save_path
from elbench_desktop.ui.results.tabs import ResultTabs
from elbench_desktop.ui.run_control import RunControl


class ExportCommands:
    def __init__(self, workspace: Workspace, control: RunControl, tabs: ResultTabs) -> None:
        self._workspace, self._control, self._tabs = workspace, control, tabs

    async def report(self) -> None:
        self._tabs.export_report()

    async def picture(self) -> None:
        self._tabs.export_png()

    async def data(self, format: str) -> None:
        shown, title = self._control.shown, tr("Export the results")
        if shown and (
            path := await choose_save_path(self._tabs, title, f"results.{format}", f"*.{format}")
        ):
            await asyncio.to_thread(self._workspace.export, shown.info.id, format, path)
            self._tabs.exported.emit(tr("Saved {path}.", path=path))
