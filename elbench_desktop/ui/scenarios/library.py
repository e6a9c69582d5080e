"""The list of the user's saved tutoring scenarios."""

import asyncio
from collections.abc import Callable, Coroutine
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QListWidget, QPushButton, QWidget

from elbench_desktop.app.scenarios import SavedScenarios, ScenarioFile
from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import accepted, choose_save_path, confirm
from elbench_desktop.ui.scenarios.editor import dialogues_text, edit_scenario
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row, say


async def show_scenarios(parent: QWidget, saved: SavedScenarios) -> Path | None:
    """The scenario that she wants to run, if any."""
    dialog = ScenarioLibrary(parent, saved)
    await dialog.refresh()
    return dialog.chosen().path if await accepted(dialog) else None


class ScenarioLibrary(QDialog):
    def __init__(self, parent: QWidget, saved: SavedScenarios) -> None:
        super().__init__(parent.window())
        title = tr("My tutoring scenarios")
        self.setWindowTitle(title)
        self.resize(640, 440)
        self._saved = saved
        self._files: list[ScenarioFile] = []
        self._list = QListWidget()
        self._list.setAccessibleName(title)
        self._status = label()
        new = self._button(tr("New scenario…"), self._new)
        self._for_own = [
            self._button(tr("Edit…"), self._edit),
            self._button(tr("Make a copy…"), self._copy),
            self._button(tr("Export…"), self._export),
        ]
        self._delete = self._button(tr("Delete"), self._remove)
        self._use = button(tr("Test models with it…"), self.accept, primary=True)
        purpose = tr("An AI tutors simulated pupils, and a judge marks each lesson by your rubric.")
        self.setLayout(
            column(
                label(title, "heading"),
                label(purpose, "muted"),
                row(self._list, column(new, *self._for_own, self._delete, STRETCH)),
                self._status,
                row(button(tr("Close"), self.reject), STRETCH, self._use),
                spacing=10,
                margin=18,
            )
        )
        self._list.currentRowChanged.connect(self._follow)
        self._list.itemActivated.connect(self._for_own[0].click)

    def _button(self, text: str, errand: Callable[[], Coroutine[None, None, None]]) -> QPushButton:
        return button(text, lambda: spawn(errand(), self))

    def chosen(self) -> ScenarioFile:
        return self._files[self._list.currentRow()]

    async def refresh(self, chosen: Path | None = None) -> None:
        files = await asyncio.to_thread(self._saved.all)
        self._list.clear()
        self._files = files
        self._list.addItems([file.title for file in files])
        self._list.setCurrentRow(next((n for n, f in enumerate(files) if f.path == chosen), 0))
        self._follow()

    def _follow(self) -> None:
        file = self.chosen() if self._list.currentRow() >= 0 else None
        for control in self._for_own:
            control.setEnabled(bool(file and file.tutoring))
        self._delete.setEnabled(bool(file))
        self._use.setEnabled(bool(file and not file.problem))
        if not file:
            say(self._status, tr("You have none yet. A new scenario begins as a worked example."))
        elif file.problem:
            say(self._status, file.problem, "problem")
        else:
            say(self._status, dialogues_text(file.dialogues))

    async def _new(self) -> None:
        if path := await edit_scenario(self, self._saved, None):
            await self.refresh(path)

    async def _edit(self) -> None:
        file = self.chosen()
        if path := await edit_scenario(self, self._saved, file.tutoring, file.path):
            await self.refresh(path)

    async def _copy(self) -> None:
        own = self.chosen().tutoring
        assert own
        copy = replace(own, title=tr("{name} (copy)", name=own.title))
        if path := await edit_scenario(self, self._saved, copy):
            await self.refresh(path)

    async def _export(self) -> None:
        file, kinds = self.chosen(), tr("Scenario files (*.yaml)")
        assert file.tutoring
        if path := await choose_save_path(self, tr("Export the scenario"), file.path.name, kinds):
            await asyncio.to_thread(self._saved.export, file.tutoring, path)
            say(self._status, tr("Saved as {file}.", file=path.name), "good")

    async def _remove(self) -> None:
        file = self.chosen()
        question = tr(
            "Delete “{name}”? Past results are kept, but experiments that use it cannot be run "
            "afresh.",
            name=file.title,
        )
        if await confirm(self, question, tr("Delete")):
            await asyncio.to_thread(self._saved.remove, file.path)
            await self.refresh()
