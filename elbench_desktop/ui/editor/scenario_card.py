"""A tutoring scenario: a saved one, a new one or a file."""

import asyncio
from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent

from elbench_desktop.app.scenarios import ScenarioFile
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, form
from elbench_desktop.ui.dialogs import choose_file
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.fields import number_box
from elbench_desktop.ui.scenarios.editor import dialogues_text, edit_scenario
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row, say


class ScenarioCard(Card):
    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        super().__init__(workspace, entry)
        self._files: list[ScenarioFile] = []
        self._box = drop_down(tr("Scenario"))
        self._box.setPlaceholderText(tr("No scenario chosen"))
        self._box.activated.connect(lambda at: self.use(self._files[at].path))
        self._edit = button(tr("Edit…"), lambda: spawn(self._change(), self))
        self._edit.setAccessibleName(tr("Edit the scenario"))
        self.status = label()
        sample = number_box(self.fields, "max_samples", 1, 1_000_000, default=tr("All"))
        self.lay_out(
            tr("My tutoring scenario"),
            tr("Lessons with simulated pupils, on your problems and marked by your rubric."),
            column(
                row(self._box, self._edit),
                row(
                    button(tr("New scenario…"), lambda: spawn(self._new(), self)),
                    button(tr("Open a scenario file…"), lambda: spawn(self._pick(), self)),
                    STRETCH,
                ),
                self.status,
                form((tr("Dialogues to run"), sample)),
            ),
        )
        self.fields.changed.connect(self._show)
        self.included.toggled.connect(self.reload)
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.reload()

    def reload(self) -> None:
        if self.included.isChecked():
            spawn(self._read(), self)

    def use(self, path: Path) -> None:
        self.fields.set("scenario", path)
        self.included.setChecked(True)
        self.reload()

    async def _read(self) -> None:
        saved, path = self.workspace.scenarios, self.fields.get("scenario")
        files = await asyncio.to_thread(saved.all)
        if path and all(file.path != path for file in files):
            files.append(await asyncio.to_thread(saved.inspect, path))
        if path == self.fields.get("scenario"):
            self._files = files
            self._box.clear()
            self._box.addItems([file.title for file in files])
            self._show()

    def _chosen(self) -> ScenarioFile | None:
        return next((f for f in self._files if f.path == self.fields.get("scenario")), None)

    def _show(self) -> None:
        file = self._chosen()
        self._box.setCurrentIndex(self._files.index(file) if file else -1)
        self._edit.setEnabled(bool(file and file.tutoring))
        if not file:
            say(self.status, "")
        elif file.problem:
            say(self.status, file.problem, "problem")
        else:
            count = min(file.dialogues, self.fields.get("max_samples", file.dialogues))
            say(self.status, dialogues_text(count), "good")

    async def _new(self) -> None:
        if path := await edit_scenario(self, self.workspace.scenarios, None):
            self.use(path)

    async def _change(self) -> None:
        saved = self.workspace.scenarios
        file = await asyncio.to_thread(saved.inspect, self.fields.get("scenario"))
        if not file.tutoring:  # it has changed on the disk
            self.reload()
        elif path := await edit_scenario(self, saved, file.tutoring, file.path):
            self.use(path)

    async def _pick(self) -> None:
        kinds = tr("Scenario files (*.yaml *.yml);;All files (*)")
        if path := await choose_file(self, tr("Choose a scenario file"), kinds):
            self.use(path.resolve())

    def check(self) -> None:
        if not self.fields.get("scenario"):
            raise InputError(tr("Choose a tutoring scenario, or write a new one."))
        if (file := self._chosen()) and file.problem:
            raise InputError(file.problem)
