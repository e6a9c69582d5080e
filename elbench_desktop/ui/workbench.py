"""The results, the panels around them, and the commands that connect them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt, Results, RunInfo
from elbench_desktop.ui.commands.exports import ExportCommands
from elbench_desktop.ui.commands.files import FileCommands
from elbench_desktop.ui.commands.library import LibraryCommands
from elbench_desktop.ui.commands.runs import RunCommands
from elbench_desktop.ui.commands.starting import StartCommands
from elbench_desktop.ui.dialogs import confirm
from elbench_desktop.ui.docks.activity import ActivityPanel
from elbench_desktop.ui.docks.arrangement import Docks
from elbench_desktop.ui.docks.experiment import ExperimentPanel
from elbench_desktop.ui.docks.library import LibraryPanel
from elbench_desktop.ui.editor.benchmark_data import show_benchmark_data
from elbench_desktop.ui.editor.draft import values_of
from elbench_desktop.ui.models.page import show_models_page
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.recovery import Recovery
from elbench_desktop.ui.results.answer_panel import AnswerPanel
from elbench_desktop.ui.results.tabs import ResultTabs
from elbench_desktop.ui.run_control import RunControl
from elbench_desktop.ui.run_lists import RunLists

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow

_MESSAGE_MS = 15_000


class Workbench:
    def __init__(self, window: "MainWindow", workspace: Workspace, results: ResultTabs) -> None:
        self._window, self.workspace = window, workspace
        self.run_on_show: str | None = None
        self.loaded: Experiment | None = None  # into the Experiment panel
        self.starting = StartCommands(window, self)
        self.files = FileCommands(window, self)
        self.lists = RunLists(window, self)
        self.control = RunControl(window, workspace)
        self.results = results
        self.exports = ExportCommands(workspace, self.control, self.results)
        self.answer = AnswerPanel(workspace)
        self.runs = RunCommands(window, workspace, self.control, self._follow_shown_run)
        self.activity = ActivityPanel(
            self.control,
            resume=self._on_run(self.runs.resume),
            change_key=self._on_run(self.runs.change_key),
            retry=self._on_run(self.runs.retry),
            continue_anyway=self._on_run(self.runs.continue_anyway),
            paste=self._on_run(self.runs.paste),
            run_afresh=self._on_run(self.starting.run_afresh),
        )
        self.library = LibraryPanel(
            lambda: window.do(lambda _: self.starting.new_experiment("suite")),
            self.ask_to_open,
            self._on_run(self.runs.resume),
            self._on_run(self.runs.mark_again),
            LibraryCommands(window, workspace.library),
        )
        self.editor = ExperimentPanel(
            workspace,
            lambda: window.do(lambda _: self.starting.run_edited()),
            lambda: window.do(lambda _: self.files.save()),
        )
        self.docks = Docks(
            window,
            window.preferences.layout("docks"),
            library=self.library,
            experiment=self.editor,
            answer=self.answer,
            activity=self.activity,
        )
        window.pages.addWidget(self.results)
        self.docks.list_in(window.menus.panels)
        self.activity.mirror_in_menu(window.menus.pause, window.menus.resume, window.menus.stop)
        self.control.results_changed.connect(self._show_results)
        self.control.runs_changed.connect(self.lists.refresh)
        self.results.answer_chosen.connect(self._show_answer)
        self.answer.reviewed.connect(self._on_run(self.control.show_reviews))
        self.results.verdict.judge.asked.connect(lambda: window.do(Workbench.check_judge))
        self.results.revised.connect(self.ask_to_open)
        self.results.exported.connect(self.announce)
        self.recovery = Recovery(window, self)
        self.lists.refresh()

    async def show_start_page(self) -> None:
        self.docks.hide()
        self._window.pages.setCurrentWidget(self._window.start_page)
        self._window.menus.panels.setEnabled(False)
        self._window.menus.run.setEnabled(False)

    async def show_panels(self) -> None:
        self._window.pages.setCurrentWidget(self.results)
        self.docks.show()
        self._window.menus.panels.setEnabled(True)
        self._window.menus.save.setEnabled(True)
        self._window.menus.run.setEnabled(True)
        self._window.menus.share.setEnabled(True)

    async def reset_layout(self) -> None:
        await self.show_panels()
        self.docks.reset()

    async def duplicate(self, run_id: str) -> None:
        experiment = await asyncio.to_thread(self.workspace.library.duplicate, run_id)
        if await self.may_discard_edits():
            self.edit(experiment)
            self.docks.bring_forward(self.docks.experiment)
            self.announce(tr("Here is a copy of its settings. Change them, then click Run."))

    async def follow_rename(self, info: RunInfo) -> None:
        if self.control.live and self.control.live.id == info.id:
            self.control.live.rename(info.name)
        if info.id == self.run_on_show:
            self.run_on_show = None
            await self.control.open(info.id)
        self.lists.refresh()

    def close_run(self, run_id: str) -> None:
        self.activity.forget(run_id)
        if run_id == self.run_on_show:
            self.run_on_show = self.control.shown = None
            self.results.show_results(None)
            self.answer.clear()
            self._window.menus.export.setEnabled(False)
            self._window.setWindowTitle("ELBench Desktop")

    async def edit_draft(self, values: dict[str, Any]) -> None:
        self.editor.load(values)
        self.editor.edited = True
        await self.show_panels()
        self.docks.bring_forward(self.docks.experiment)

    async def may_discard_edits(self) -> bool:
        question = tr("Your changes in the Experiment panel are not saved. Discard them?")
        return not self.editor.edited or await confirm(self._window, question, tr("Discard"))

    def edit(self, experiment: Experiment) -> None:
        self.loaded = experiment
        self.editor.load(values_of(experiment))

    def ask_to_open(self, run_id: str) -> None:
        self._window.do(lambda _: self.open_run(run_id))

    def _on_run(self, command: Callable[[str], Awaitable[None]]) -> Callable[[str], None]:
        return lambda run_id: self._window.do(lambda _: command(run_id))

    async def open_experiment(self, path: Path) -> None:
        await self.files.open(path)

    async def open_run(self, run_id: str) -> None:
        experiment = await asyncio.to_thread(self.workspace.stored_experiment, run_id)
        if not self.editor.edited:
            self.edit(experiment)
        await self.control.open(run_id)
        await self.show_panels()
        self.lists.refresh()

    async def _follow_shown_run(self) -> None:
        if self.control.shown and not self.editor.edited:
            self.edit(self.control.shown.plan.experiment)
        await self.show_panels()
        self.lists.refresh()

    async def compare_runs(self, run_ids: Sequence[str] = ()) -> None:
        from elbench_desktop.ui.comparing.dialog import show_comparison

        shown = [self.run_on_show] if self.run_on_show else []
        await show_comparison(self._window, self.workspace, run_ids or shown)

    async def check_judge(self) -> None:
        from elbench_desktop.ui.reviewing.check import check_the_judge

        if not (shown := self.control.shown):
            raise InputError(tr("Open a result from the Library first, or run an experiment."))
        await check_the_judge(self._window, self.workspace, shown.info.id)
        await self.control.show_reviews(shown.info.id)

    async def show_models(self) -> None:
        await show_models_page(self._window, Shelf(self.workspace))
        self.editor.draft.saved_models_changed.emit()

    async def add_benchmark(self) -> None:
        await show_benchmark_data(self._window, self.workspace)
        self.editor.follow_data()

    async def may_close(self) -> bool:
        question = tr(
            "A run is under way. If you close now it pauses, its answers so far are saved, "
            "and you can continue it next time."
        )
        if self.control.live and not await confirm(self._window, question, tr("Pause and close")):
            return False
        return await self.recovery.autosave.flush() or await self.may_discard_edits()

    async def shut_down(self) -> None:
        await self.recovery.autosave.stop()
        self._window.preferences.keep_layout("docks", self.docks.layout())
        self.announce(tr("Saving, so that you can continue next time…"))
        await self.control.make_way()

    def announce(self, sentence: str) -> None:
        self._window.statusBar().showMessage(sentence, _MESSAGE_MS)

    def _show_results(self, results: Results) -> None:
        if results.info.id != self.run_on_show:
            self.run_on_show = results.info.id
            self.answer.clear()
            self._window.menus.export.setEnabled(True)
            self._window.setWindowTitle(tr("{name} – ELBench Desktop", name=results.info.name))
        self.results.show_results(results)
        self.answer.follow_reviews(results)

    def _show_answer(self, attempt: Attempt) -> None:
        if self.control.shown:
            self.answer.show_answer(self.control.shown, attempt)
            self.docks.bring_forward(self.docks.answer)
