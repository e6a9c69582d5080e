"""The ways into a new run: the demo, the wizard, a dropped file and the Experiment panel."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from elbench_desktop.app.consent import personal_data_question
from elbench_desktop.app.experiments import demo_experiment
from elbench_desktop.app.transfer import sharing
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.ui.dialogs import confirm
from elbench_desktop.ui.editor.draft import Draft, values_of
from elbench_desktop.ui.questions.importing import holds_questions, import_questions
from elbench_desktop.ui.questions.shelf import show_my_questions
from elbench_desktop.ui.wizard import Wizard, new_experiment_wizard

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench


class StartCommands:
    def __init__(self, window: "MainWindow", bench: "Workbench") -> None:
        self._window, self._bench = window, bench

    async def may_begin(self) -> bool:
        """A new experiment takes the place of the panel's settings and of any run under way."""
        return await self._bench.may_discard_edits() and await self._bench.runs.may_interrupt()

    async def try_demo(self) -> None:
        if await self.may_begin():
            await self._start(
                await asyncio.to_thread(lambda: self._bench.workspace.plan(demo_experiment()))
            )

    async def new_experiment(self, first_test: str, document: Path | None = None) -> None:
        if await self.may_begin():
            draft = Draft(self._bench.workspace, {})
            wizard = new_experiment_wizard(self._window, draft, first_test, document)
            await self.start_if_approved(wizard)
            self._bench.editor.follow_data()

    async def open_dropped(self, path: Path) -> None:
        if path.suffix.lower() in (".yaml", ".yml", sharing.SUFFIX):
            await self._bench.open_experiment(path)
        elif await holds_questions(self._window, path):
            await self._test_with(await import_questions(self._window, self._bench.workspace, path))
        else:
            await self.new_experiment("haystack", path)

    async def show_questions(self) -> None:
        await self._test_with(await show_my_questions(self._window, self._bench.workspace))

    async def _test_with(self, bank: Path | None) -> None:
        self._bench.editor.follow_data()
        if bank:
            await self.new_experiment("questions", bank)

    async def run_edited(self) -> None:
        draft = Draft(self._bench.workspace, values_of(self._bench.editor.experiment()))
        if await self._bench.runs.may_interrupt():
            await self.start_if_approved(Wizard(self._window, draft))

    async def run_afresh(self, run_id: str) -> None:
        settings = await asyncio.to_thread(self._bench.workspace.library.settings, run_id)
        values = values_of(settings) | {"reuse_answers": False}
        if await self.may_begin():
            await self.start_if_approved(Wizard(self._window, Draft(self._bench.workspace, values)))

    async def start_if_approved(self, wizard: Wizard) -> None:
        try:
            plan = await wizard.approved_plan()
        except Exception:  # the wizard has closed, and what she set up must not go with it
            await self._bench.edit_draft(wizard.draft.values)
            raise
        if plan:
            await self._start(plan)

    async def _start(self, plan: Plan) -> None:
        bench, started = self._bench, False
        unsaved = bench.editor.edited or plan.experiment != bench.loaded
        bench.edit(plan.experiment)  # first: should the run be refused, it is there to mend
        try:
            await bench.show_panels()
            question = personal_data_question(plan)
            if question and not await confirm(self._window, question, tr("Send them")):
                return
            await bench.control.start(plan, confirmed=bool(question))
            started = True
        finally:
            bench.editor.edited |= unsaved and not started
        if bench.control.shown and any(not spec.file for spec in plan.experiment.products):
            await bench.runs.paste(bench.control.shown.info.id)
