"""The command that writes the results on show to a file."""

import asyncio
from pathlib import Path

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.language import tr
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Results
from elbench_desktop.ui.commands.export_dialog import Choice, ExportDialog, SavedDialog
from elbench_desktop.ui.dialogs import accepted, choose_folder, choose_save_path, file_stem
from elbench_desktop.ui.results.tabs import ResultTabs
from elbench_desktop.ui.run_control import RunControl
from elbench_desktop.ui.tasks import spawn


class ExportCommands:
    def __init__(self, workspace: Workspace, control: RunControl, tabs: ResultTabs) -> None:
        self._workspace, self._control, self._tabs = workspace, control, tabs
        self._use = PupilUse()
        tabs.export_wanted.connect(lambda: spawn(self.export(), tabs))

    async def export(self) -> None:
        if not (shown := self._control.shown):
            return
        dialog = ExportDialog(self._tabs, self._use)
        spawn(_offer_charts(dialog, shown), dialog)
        if not await accepted(dialog):
            return
        choice = dialog.choice
        self._use = choice.memo or self._use
        if not (path := await self._choose_path(shown.info.name, choice)):
            return
        self._tabs.exported.emit(tr("Saving {path}…", path=path))
        outcome = tr("Nothing was saved.")
        try:
            save, run_id = self._workspace.export, shown.info.id
            await asyncio.to_thread(
                save, run_id, choice.format, path, choice.chart, memo=choice.memo
            )
            outcome = tr("Saved {path}", path=path)
        finally:
            self._tabs.exported.emit(outcome)
        await accepted(SavedDialog(self._tabs, path))

    async def _choose_path(self, name: str, choice: Choice) -> Path | None:
        if choice.format == "outputs":
            folder = await choose_folder(self._tabs, tr("Where to put the “outputs” folder"))
            return folder and (folder if folder.name == "outputs" else folder / "outputs")
        suggested = f"{file_stem(name)} - {choice.kind}.{choice.format}"
        return await choose_save_path(self._tabs, tr("Export"), suggested, f"*.{choice.format}")


async def _offer_charts(dialog: ExportDialog, results: Results) -> None:
    def titles() -> dict[str, str]:
        from elbench_desktop.report.export import chart_titles

        return chart_titles(results)

    dialog.offer_charts(await asyncio.to_thread(titles))
