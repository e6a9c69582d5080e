"""A file of the user's own questions."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from elbench_desktop.app.experiments import inspect_questions
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.inventory import QuestionBank
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, form
from elbench_desktop.ui.drops import accept_drops
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.fields import number_box
from elbench_desktop.ui.questions.editor import open_bank_editor
from elbench_desktop.ui.questions.importing import import_chosen, import_pasted, import_questions
from elbench_desktop.ui.questions.words import tally
from elbench_desktop.ui.rubrics.chooser import RubricChooser
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, Look, button, column, label, panel, row, say


def _bank_text(bank: QuestionBank) -> str:
    lines = [tally(len(bank.items), len(bank.skipped))]
    if bank.skipped:
        lines.append(tr("Click Edit to mend what is left out, or go on without it."))
    return "\n".join([*lines, *bank.reading.warnings])


class QuestionsCard(Card):
    another_wanted = Signal()

    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        super().__init__(workspace, entry)
        self._paths: list[Path] = []
        self._personal_data = False
        self._banks = drop_down(tr("Question bank"))
        self._banks.setPlaceholderText(tr("Questions that you added before"))
        self._banks.activated.connect(lambda index: self.use(self._paths[index]))

        def way(text: str, errand: Callable[..., Awaitable[Path | None]]) -> QPushButton:
            return button(text, lambda: self._use_outcome(errand(self, workspace)))

        ways_in = row(
            way(tr("Choose questions…"), import_chosen),
            way(tr("Paste…"), import_pasted),
            way(tr("Write new…"), partial(open_bank_editor, path=None)),
            STRETCH,
        )
        self._edit = way(
            tr("Edit…"), lambda *_: open_bank_editor(self, workspace, self.fields.get("questions"))
        )
        self._another = button(tr("Add another question bank"), self.another_wanted.emit)
        self.status = label()
        self.status.hide()
        sample = number_box(self.fields, "max_samples", 1, 1_000_000, default=tr("All"))
        rubric = RubricChooser(
            workspace, self.fields.get("rubric"), tr("Standard: right and complete")
        )
        rubric.changed.connect(lambda name: self.fields.set("rubric", name))
        self._settings = panel(
            column(
                form((tr("Questions to ask"), sample)),
                label(tr("Rubric for open questions")),
                rubric,
                row(self._another, STRETCH),
            )
        )
        self.lay_out(
            tr("My own questions"),
            tr("Such as last year's exam. Drop an Excel, Word, Moodle or Canvas file here."),
            column(ways_in, row(self._banks, self._edit), self.status, self._settings),
        )
        accept_drops(self, self.take_dropped)
        self.reload()

    def use(self, path: Path) -> None:
        self.fields.set("questions", path)
        self.included.setChecked(True)
        self.reload()

    def take_dropped(self, path: Path) -> None:
        self._use_outcome(import_questions(self, self.workspace, path))

    def reload(self) -> None:
        """Catch up with banks that were added, edited or deleted."""
        path = self.fields.get("questions")
        self._paths = self.workspace.banks.all()
        names = [bank.stem for bank in self._paths]
        if path and path not in self._paths:
            self._paths.append(path)
            names.append(path.name)
        self._banks.clear()
        self._banks.addItems(names)
        self._banks.setCurrentIndex(self._paths.index(path) if path else -1)
        self._banks.setVisible(bool(names))
        self._edit.setVisible(bool(path))
        self._settings.setVisible(bool(path))
        if path:
            spawn(self._inspect(path), self)

    def _use_outcome(self, errand: Awaitable[Path | None]) -> None:
        async def then_use() -> None:
            if path := await errand:
                self.use(path)

        spawn(then_use(), self)

    async def _inspect(self, path: Path) -> None:
        say(self.status, tr("Reading the questions…"), "muted")
        personal = False
        try:
            bank = await asyncio.to_thread(inspect_questions, path)
            text, personal = _bank_text(bank), bank.reading.personal_data
            look: Look = "muted" if bank.skipped else "good"
            if bank.reading.warnings or not bank.items:
                look = "problem"
        except UserError as error:
            text, look = str(error), "problem"
        if path == self.fields.get("questions"):
            self._personal_data = personal
            say(self.status, text, look)

    def check(self) -> None:
        if not self.fields.get("questions"):
            raise InputError(tr("Choose the file that holds your questions."))

    def check_installed(self) -> None:
        if self._personal_data:
            raise InputError(
                tr("Your question file may hold pupils' personal data. Click Edit to check it.")
            )
