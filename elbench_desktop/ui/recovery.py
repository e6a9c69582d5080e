"""Offers, above the page, to go on with what a crash or a close interrupted."""

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import convert
from PySide6.QtWidgets import QWidget

from elbench_desktop.app.banks import Entry
from elbench_desktop.app.drafts import Drafts, Unsaved, unpacked
from elbench_desktop.core.inventory import Question, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.runs import RunState
from elbench_desktop.suites.scenarios.tutoring import Tutoring
from elbench_desktop.ui.autosave import Autosave
from elbench_desktop.ui.dialogs import accepted, confirm
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.questions.editor import BankEditor
from elbench_desktop.ui.rubrics.editor import RubricEditor
from elbench_desktop.ui.scenarios.editor import ScenarioEditor
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button, card, label, row
from elbench_desktop.ui.wizard import wizard_for

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench

_SHOWN_AT_ONCE = 2  # more would push the start page off a small screen
_LONGEST_TITLE = 60


def _sentence(unsaved: Unsaved) -> str:
    name = unsaved.title[:_LONGEST_TITLE] or tr("No name yet")
    match unsaved.kind:
        case "run":
            return tr("“{name}” did not finish last time. Its answers so far are saved.", name=name)
        case "questions":
            return tr("You have unsaved changes to the questions “{name}”.", name=name)
        case "rubric":
            return tr("You have unsaved changes to the rubric “{name}”.", name=name)
        case "scenario":
            return tr("You have unsaved changes to the scenario “{name}”.", name=name)
    return tr("You were setting up the experiment “{name}”.", name=name)


class Recovery:
    def __init__(self, window: "MainWindow", bench: "Workbench") -> None:
        self._window, self._bench = window, bench
        self._drafts = Drafts(bench.workspace.home)
        self._offers: dict[Path, tuple[Unsaved, QWidget]] = {}
        self.autosave = Autosave(window, self._drafts, bench.editor, self)
        bench.control.runs_changed.connect(self._follow_runs)

    def unsaved(self) -> Unsaved | None:
        """A run under way is noted like a draft, so that the next start knows of it."""
        live = self._bench.control.live
        return Unsaved("run", "", None, live.id) if live else None

    async def offer(self) -> None:
        found = await asyncio.to_thread(self._drafts.left_behind)
        paused = await self._paused_runs()
        for file, unsaved in found.items():
            if unsaved.kind != "run":
                self._add(file, unsaved)
            elif unsaved.target in paused:
                self._add(file, Unsaved("run", paused.pop(unsaved.target), None, unsaved.target))
            else:
                self.autosave.discard(file)
        self._show_first()

    async def _paused_runs(self) -> dict[str, str]:
        runs = await asyncio.to_thread(self._bench.workspace.list_runs)
        return {info.id: info.name for info in runs if info.state == RunState.PAUSED}

    def _follow_runs(self) -> None:
        self.autosave.save()
        if any(unsaved.kind == "run" for unsaved, _ in self._offers.values()):
            spawn(self._withdraw_settled_runs(), self._window)

    async def _withdraw_settled_runs(self) -> None:
        paused = await self._paused_runs()
        for file, (unsaved, _) in list(self._offers.items()):
            if unsaved.kind == "run" and unsaved.target not in paused:
                self._forget(file)

    def _add(self, file: Path, unsaved: Unsaved) -> None:
        is_run, words = unsaved.kind == "run", label(_sentence(unsaved))
        go_on = button(
            tr("Continue the run") if is_run else tr("Open the draft"),
            partial(self._window.do, lambda _: self._take_up(file, unsaved)),
            primary=True,
        )
        decline = button(
            tr("Not now") if is_run else tr("Discard…"),
            lambda: spawn(self._decline(file, unsaved), self._window),
        )
        for choice in (go_on, decline):
            choice.setAccessibleDescription(words.text())
        line = row(words, go_on, decline)
        line.setStretch(0, 1)
        self._offers[file] = unsaved, card(line)
        self._window.notices.addWidget(self._offers[file][1])

    def _show_first(self) -> None:
        for place, (_, offer) in enumerate(self._offers.values()):
            offer.setVisible(place < _SHOWN_AT_ONCE)
        margin = 8 if self._offers else 0
        self._window.notices.setContentsMargins(margin, margin, margin, margin)

    def _withdraw(self, file: Path) -> None:
        if file in self._offers:
            _, offer = self._offers.pop(file)
            offer.hide()
            offer.deleteLater()
            self._show_first()

    def _forget(self, file: Path) -> None:
        self._withdraw(file)
        self.autosave.discard(file)

    async def _decline(self, file: Path, unsaved: Unsaved) -> None:
        question = tr("Discard this draft for good?")
        if unsaved.kind == "run" or await confirm(self._window, question, tr("Discard")):
            self._forget(file)

    async def _take_up(self, file: Path, unsaved: Unsaved) -> None:
        bench = self._bench
        if unsaved.kind == "run":
            await bench.runs.resume(unsaved.target)
        elif unsaved.kind == "experiment":
            if await bench.may_discard_edits():
                await bench.edit_draft(unpacked(unsaved.content))
                self.autosave.adopt(bench.editor, file, unsaved)
                self._withdraw(file)
        elif unsaved.kind == "wizard":
            if await bench.starting.may_begin():
                wizard = wizard_for(self._window, Draft(bench.workspace, unpacked(unsaved.content)))
                self.autosave.adopt(wizard, file, unsaved)
                self._withdraw(file)
                await bench.starting.start_if_approved(wizard)
        else:
            editor = await self._editor_with(unsaved)
            self.autosave.adopt(editor, file, unsaved)
            self._withdraw(file)
            await accepted(editor)
            bench.editor.follow_data()

    async def _editor_with(self, unsaved: Unsaved) -> BankEditor | RubricEditor | ScenarioEditor:
        window, workspace = self._window, self._bench.workspace
        path = Path(unsaved.target) if unsaved.target else None
        if unsaved.kind == "rubric":
            rubrics = RubricEditor(window, workspace)
            await rubrics.take_up(unsaved.target, convert(unsaved.content, Rubric, str_keys=True))
            return rubrics
        if unsaved.kind == "scenario":
            tutoring = convert(unsaved.content, Tutoring, str_keys=True)
            return ScenarioEditor(window, workspace.scenarios, tutoring, path, is_draft=True)
        entries: list[Entry] = [
            convert(entry, Skipped) if "reason" in entry else convert(entry, Question)
            for entry in unsaved.content
        ]
        return BankEditor(window, workspace, path, entries, draft_name=unsaved.title)
