"""The results, the panels around them, and the commands that connect them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from elbench_desktop.app.experiments import demo_experiment, load_experiment, save_experiment
from elbench_desktop.app.personal_data import personal_data_question
from elbench_desktop.app.transfer import sharing
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt, Plan, Results, RunInfo
from elbench_desktop.ui.backups import working
from elbench_desktop.ui.dialogs import choose_file, choose_save_path, confirm
from elbench_desktop.ui.docks.activity import ActivityPanel
from elbench_desktop.ui.docks.arrangement import Docks
from elbench_desktop.ui.docks.experiment import ExperimentPanel
from elbench_desktop.ui.docks.library import LibraryPanel, run_details
from elbench_desktop.ui.editor.benchmark_data import show_benchmark_data
from elbench_desktop.ui.editor.draft import Draft, values_of
from elbench_desktop.ui.export_commands import ExportCommands
from elbench_desktop.ui.library_commands import LibraryCommands
from elbench_desktop.ui.models.page import show_models_page
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.questions.importing import holds_questions, import_questions
from elbench_desktop.ui.questions.shelf import show_my_questions
from elbench_desktop.ui.recovery import Recovery
from elbench_desktop.ui.results.answer_panel import AnswerPanel
from elbench_desktop.ui.results.tabs import ResultTabs
from elbench_desktop.ui.run_commands import RunCommands
from elbench_desktop.ui.run_control import RunControl
from elbench_desktop.ui.sharing import save_for_colleague
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.wizard import Wizard, new_experiment_wizard

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow

_RECENT_RUNS = 5
_MESSAGE_MS = 15_000


def _experiment_files() -> str:
    return tr("Experiments (*.yaml *.yml)")


class Workbench:
    def __init__(self, window: "MainWindow", workspace: Workspace, results: ResultTabs) -> None:
        self._window, self.workspace = window, workspace
        self._file_name = "experiment.yaml"
        self._run_on_show: str | None = None
        self._loaded: Experiment | None = None  # into the Experiment panel
        self._listing = asyncio.Lock()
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
            run_afresh=self._on_run(self.run_afresh),
        )
        self.library = LibraryPanel(
            lambda: window.do(lambda _: self.new_experiment("suite")),
            self._ask_to_open,
            self._on_run(self.runs.resume),
            self._on_run(self.runs.mark_again),
            LibraryCommands(window, workspace.library),
        )
        self.editor = ExperimentPanel(
            workspace, partial(window.do, Workbench.run_edited), partial(window.do, Workbench.save)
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
        self.activity.serve(window.menus.pause, window.menus.resume, window.menus.stop)
        self.control.results_changed.connect(self._show_results)
        self.control.runs_changed.connect(self._refresh_lists)
        self.results.answer_chosen.connect(self._show_answer)
        self.answer.reviewed.connect(self._on_run(self.control.show_reviews))
        self.results.verdict.judge.asked.connect(lambda: window.do(Workbench.check_judge))
        self.results.revised.connect(self._ask_to_open)
        self.results.exported.connect(self._announce)
        self.recovery = Recovery(window, self)
        self._refresh_lists()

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

    async def try_demo(self) -> None:
        if await self.may_discard_edits() and await self.runs.may_interrupt():
            await self._start(
                await asyncio.to_thread(lambda: self.workspace.plan(demo_experiment()))
            )

    async def new_experiment(self, first_test: str, document: Path | None = None) -> None:
        if await self.may_discard_edits() and await self.runs.may_interrupt():
            draft = Draft(self.workspace, {})
            wizard = new_experiment_wizard(self._window, draft, first_test, document)
            await self.start_if_approved(wizard)
            self.editor.follow_data()

    async def open_dropped(self, path: Path) -> None:
        if path.suffix.lower() in (".yaml", ".yml", sharing.SUFFIX):
            await self.open_experiment(path)
        elif await holds_questions(self._window, path):
            await self._test_with(await import_questions(self._window, self.workspace, path))
        else:
            await self.new_experiment("haystack", path)

    async def show_questions(self) -> None:
        await self._test_with(await show_my_questions(self._window, self.workspace))

    async def _test_with(self, bank: Path | None) -> None:
        self.editor.follow_data()
        if bank:
            await self.new_experiment("questions", bank)

    async def run_edited(self) -> None:
        draft = Draft(self.workspace, values_of(self.editor.experiment()))
        if await self.runs.may_interrupt():
            await self.start_if_approved(Wizard(self._window, draft))

    async def run_afresh(self, run_id: str) -> None:
        settings = await asyncio.to_thread(self.workspace.library.settings, run_id)
        values = values_of(settings) | {"reuse_answers": False}
        if await self.may_discard_edits() and await self.runs.may_interrupt():
            await self.start_if_approved(Wizard(self._window, Draft(self.workspace, values)))

    async def duplicate(self, run_id: str) -> None:
        experiment = await asyncio.to_thread(self.workspace.library.duplicate, run_id)
        if await self.may_discard_edits():
            self._edit(experiment)
            self.docks.bring_forward(self.docks.experiment)
            self._announce(tr("Here is a copy of its settings. Change them, then click Run."))

    async def follow_rename(self, info: RunInfo) -> None:
        if self.control.live and self.control.live.id == info.id:
            self.control.live.rename(info.name)
        if info.id == self._run_on_show:
            self._run_on_show = None
            await self.control.open(info.id)
        self._refresh_lists()

    def close_run(self, run_id: str) -> None:
        self.activity.forget(run_id)
        if run_id == self._run_on_show:
            self._run_on_show = self.control.shown = None
            self.results.show_results(None)
            self.answer.clear()
            self._window.menus.export.setEnabled(False)
            self._window.setWindowTitle("ELBench Desktop")

    async def start_if_approved(self, wizard: Wizard) -> None:
        try:
            plan = await wizard.approved_plan()
        except Exception:  # the wizard has closed, and what she set up must not go with it
            await self.edit_draft(wizard.draft.values)
            raise
        if plan:
            await self._start(plan)

    async def edit_draft(self, values: dict[str, Any]) -> None:
        self.editor.load(values)
        self.editor.edited = True
        await self.show_panels()
        self.docks.bring_forward(self.docks.experiment)

    async def _start(self, plan: Plan) -> None:
        self._edit(plan.experiment)  # first: should the run be refused, it is there to mend
        await self.show_panels()
        question = personal_data_question(plan)
        if question and not await confirm(self._window, question, tr("Send them")):
            return
        await self.control.start(plan, confirmed=bool(question))
        if self.control.shown and any(not spec.file for spec in plan.experiment.products):
            await self.runs.paste(self.control.shown.info.id)

    async def may_discard_edits(self) -> bool:
        question = tr("Your changes in the Experiment panel are not saved. Discard them?")
        return not self.editor.edited or await confirm(self._window, question, tr("Discard"))

    def _edit(self, experiment: Experiment) -> None:
        self._loaded = experiment
        self.editor.load(values_of(experiment))

    def _ask_to_open(self, run_id: str) -> None:
        self._window.do(lambda _: self.open_run(run_id))

    def _on_run(self, command: Callable[[str], Awaitable[None]]) -> Callable[[str], None]:
        return lambda run_id: self._window.do(lambda _: command(run_id))

    async def open_run(self, run_id: str) -> None:
        experiment = await asyncio.to_thread(self.workspace.stored_experiment, run_id)
        if not self.editor.edited:
            self._edit(experiment)
        await self.control.open(run_id)
        await self.show_panels()
        self._refresh_lists()

    async def _follow_shown_run(self) -> None:
        if self.control.shown and not self.editor.edited:
            self._edit(self.control.shown.plan.experiment)
        await self.show_panels()
        self._refresh_lists()

    async def choose_experiment(self) -> None:
        kinds = tr("Experiments (*.yaml *.yml *.elbench)")
        if path := await choose_file(self._window, tr("Open an experiment"), kinds):
            await self.open_experiment(path)

    async def open_experiment(self, path: Path) -> None:
        if path.suffix.lower() == sharing.SUFFIX:
            await self._receive(path)
            return
        experiment = await asyncio.to_thread(load_experiment, path)
        if await self.may_discard_edits():
            self._edit(experiment)
            self._remember(path)
            await self.show_panels()
            self.docks.bring_forward(self.docks.experiment)
            self._announce(tr("Opened {file}. Click Run to start it.", file=path.name))

    async def _receive(self, path: Path) -> None:
        receive = partial(sharing.receive, self.workspace.home, path)
        received = await working(self._window, tr("Opening…"), receive)
        if received.file:
            await self.open_experiment(received.file)
        elif received.run_id:
            await self.open_run(received.run_id)
            self._announce(received.text)

    async def share(self, info: RunInfo | None = None) -> None:
        """Without `info`, the run on show, unless the Experiment panel holds something else."""
        shown = self.control.shown
        if not info and shown and not self.editor.edited and self._loaded == shown.plan.experiment:
            info = shown.info
        what = info or self.editor.experiment()
        await save_for_colleague(self._window, self.workspace.home, what)

    async def save(self) -> None:
        experiment = self.editor.experiment()
        title = tr("Save the experiment")
        if path := await choose_save_path(
            self._window, title, self._file_name, _experiment_files()
        ):
            await asyncio.to_thread(save_experiment, experiment, path)
            self._loaded, self.editor.edited = experiment, False
            self._remember(path)
            self._announce(tr("Saved {path}.", path=path))

    def _remember(self, path: Path) -> None:
        self._file_name = str(path.resolve())
        self._window.preferences.keep_recent(path)
        self._refresh_lists()

    async def compare_runs(self, run_ids: Sequence[str] = ()) -> None:
        from elbench_desktop.ui.comparing.dialog import show_comparison

        shown = [self._run_on_show] if self._run_on_show else []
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
        self._announce(tr("Saving, so that you can continue next time…"))
        await self.control.make_way()

    def _announce(self, sentence: str) -> None:
        self._window.statusBar().showMessage(sentence, _MESSAGE_MS)

    def _show_results(self, results: Results) -> None:
        if results.info.id != self._run_on_show:
            self._run_on_show = results.info.id
            self.answer.clear()
            self._window.menus.export.setEnabled(True)
            self._window.setWindowTitle(tr("{name} – ELBench Desktop", name=results.info.name))
        self.results.show_results(results)
        self.answer.follow_reviews(results)

    def _show_answer(self, attempt: Attempt) -> None:
        if self.control.shown:
            self.answer.show_answer(self.control.shown, attempt)
            self.docks.bring_forward(self.docks.answer)

    def _refresh_lists(self) -> None:
        spawn(self._list_runs(), self._window)

    async def _list_runs(self) -> None:
        async with self._listing:  # in order, so that an older list never replaces a newer
            runs = await asyncio.to_thread(self.workspace.list_runs)
        self.library.show_runs(runs, self._run_on_show)
        recent_runs = [
            (f"{info.name}  ·  {run_details(info)}", partial(self._ask_to_open, info.id))
            for info in runs[:_RECENT_RUNS]
        ]
        recent_files = [
            (f"{path.name}  ·  {path.parent}", partial(self._ask_to_open_file, path))
            for path in self._window.preferences.recent_files()
        ]
        self._window.start_page.show_recent([*recent_runs, *recent_files])

    def _ask_to_open_file(self, path: Path) -> None:
        self._window.do(lambda _: self.open_experiment(path))
