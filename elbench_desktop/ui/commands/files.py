"""Opening, saving and sharing experiment files."""

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from elbench_desktop.app.experiments import load_experiment, save_experiment
from elbench_desktop.app.transfer import sharing
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.ui.commands.sharing import save_for_colleague
from elbench_desktop.ui.dialogs import choose_file, choose_save_path
from elbench_desktop.ui.tasks import working

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench


class FileCommands:
    def __init__(self, window: "MainWindow", bench: "Workbench") -> None:
        self._window, self._bench = window, bench
        self._file_name = "experiment.yaml"

    async def choose(self) -> None:
        kinds = tr("Experiments (*.yaml *.yml *.elbench)")
        if path := await choose_file(self._window, tr("Open an experiment"), kinds):
            await self.open(path)

    async def open(self, path: Path) -> None:
        if path.suffix.lower() == sharing.SUFFIX:
            await self._receive(path)
            return
        experiment = await asyncio.to_thread(load_experiment, path)
        if await self._bench.may_discard_edits():
            self._bench.edit(experiment)
            self._remember(path)
            await self._bench.show_panels()
            self._bench.docks.bring_forward(self._bench.docks.experiment)
            self._bench.announce(tr("Opened {file}. Click Run to start it.", file=path.name))

    async def _receive(self, path: Path) -> None:
        receive = partial(sharing.receive, self._bench.workspace.home, path)
        received = await working(self._window, tr("Opening…"), receive)
        if received.file:
            await self.open(received.file)
        elif received.run_id:
            await self._bench.open_run(received.run_id)
            self._bench.announce(received.text)

    async def share(self, info: RunInfo | None = None) -> None:
        """Without `info`, the run on show, unless the Experiment panel holds something else."""
        shown = self._bench.control.shown
        if (
            not info
            and shown
            and not self._bench.editor.edited
            and self._bench.loaded == shown.plan.experiment
        ):
            info = shown.info
        what = info or self._bench.editor.experiment()
        await save_for_colleague(self._window, self._bench.workspace.home, what)

    async def save(self) -> None:
        experiment = self._bench.editor.experiment()
        title = tr("Save the experiment")
        if path := await choose_save_path(
            self._window, title, self._file_name, tr("Experiments (*.yaml *.yml)")
        ):
            await asyncio.to_thread(save_experiment, experiment, path)
            self._bench.loaded, self._bench.editor.edited = experiment, False
            self._remember(path)
            self._bench.announce(tr("Saved {path}.", path=path))

    def _remember(self, path: Path) -> None:
        self._file_name = str(path.resolve())
        self._window.preferences.keep_recent(path)
        self._bench.lists.refresh()
