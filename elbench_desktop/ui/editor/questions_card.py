"""A file of the user's own questions."""

import asyncio
from pathlib import Path
from typing import Any

from elbench_desktop.app.experiments import inspect_questions
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.inventory import QuestionBank
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.ui.dialogs import choose_file
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.editor.controls import form, number_box, path_box, show_path
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button, column, label, row, say

_SKIPS_SHOWN = 3


def _bank_text(bank: QuestionBank) -> str:
    lines = [tr_count("{count} question found.", "{count} questions found.", len(bank.items))]
    if left_out := len(bank.skipped):
        lines.append(tr_count("{count} is left out:", "{count} are left out, such as:", left_out))
        lines += [f"{skip.where}: {skip.reason}" for skip in bank.skipped[:_SKIPS_SHOWN]]
    return "\n".join(lines)


class QuestionsCard(Card):
    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        super().__init__(workspace, entry)
        self._file = path_box(tr("No file chosen"), tr("Question file"))
        self.status = label()
        self.status.hide()
        sample = number_box(self.fields, "max_samples", 1, 1_000_000, default=tr("All"))
        self.lay_out(
            tr("My own questions"),
            tr("A file of questions with their answers, such as last year's exam."),
            column(
                row(self._file, button(tr("Choose questions…"), lambda: spawn(self._pick(), self))),
                self.status,
                form((tr("Questions to ask"), sample)),
            ),
        )
        if path := self.fields.get("questions"):
            spawn(self._inspect(path), self)

    async def _pick(self) -> None:
        kinds = tr("Question files (*.jsonl);;All files (*)")
        if path := await choose_file(self, tr("Choose your question file"), kinds):
            self.fields.set("questions", path)
            await self._inspect(path)

    async def _inspect(self, path: Path) -> None:
        show_path(self._file, path)
        say(self.status, tr("Reading the questions…"), "muted")
        try:
            bank = await asyncio.to_thread(inspect_questions, path)
            text, sound = _bank_text(bank), not bank.skipped
        except UserError as error:
            text, sound = str(error), False
        if path == self.fields.get("questions"):
            say(self.status, text, "good" if sound else "problem")

    def check(self) -> None:
        if not self.fields.get("questions"):
            raise InputError(tr("Choose the file that holds your questions."))
