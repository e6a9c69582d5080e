"""The question editor."""

import asyncio
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from elbench_desktop.app.banks import Entry, Unfinished
from elbench_desktop.app.drafts import Unsaved
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.inventory import Question, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import disabled, form, search_box
from elbench_desktop.ui.dialogs import accepted, choose_save_path
from elbench_desktop.ui.editor_dialog import EditorDialog
from elbench_desktop.ui.questions.form import BLANK, QuestionForm
from elbench_desktop.ui.questions.history import History
from elbench_desktop.ui.questions.importing import import_questions
from elbench_desktop.ui.questions.table import AsAsked, QuestionTable
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import (
    STRETCH,
    button,
    column,
    label,
    panel,
    row,
    say,
    scaled,
    scrolling,
)


async def open_bank_editor(
    parent: QWidget, workspace: Workspace, path: Path | None, question_id: str | None = None
) -> Path | None:
    """Gives the bank's path. None starts a new bank; a file of her own is imported first."""
    if path and not workspace.banks.owns(path):
        path = await import_questions(parent, workspace, path)
        if path is None:
            return None
    entries: list[Entry] = [BLANK]
    if path:
        entries = await asyncio.to_thread(workspace.banks.entries, path)
    editor = BankEditor(parent, workspace, path, entries)
    ids = [entry.id if isinstance(entry, Question) else "" for entry in entries]
    if question_id in ids:
        editor.table.go_to(ids.index(question_id))
    await accepted(editor)
    return editor.path


class BankEditor(EditorDialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        path: Path | None,
        entries: list[Entry],
        draft_name: str | None = None,  # given when the entries come from a draft
    ) -> None:
        super().__init__(parent)
        self.path, self._banks = path, workspace.banks
        self._history = History(entries)
        self._saved = list(entries) if draft_name is None else None
        self._name = QLineEdit(path.stem if path else draft_name or tr("My questions"))
        self.setWindowTitle(tr("Edit “{name}”", name=self._name.text()))
        self.resize(1160, 660)
        self._search = search_box(tr("Search"))
        self._search.textChanged.connect(lambda: self._list(self.table.position() or 0))
        self._delete = button(tr("Delete"), self._delete_current)
        self._undo = button(tr("Undo"), lambda: self._reveal(self._history.undo()))
        self._redo = button(tr("Redo"), lambda: self._reveal(self._history.redo()))
        self._undo.setShortcut(QKeySequence.StandardKey.Undo)
        self._redo.setShortcut(QKeySequence.StandardKey.Redo)
        QShortcut(QKeySequence.StandardKey.Find, self, self._search.setFocus)
        self.table: QuestionTable = QuestionTable()
        self._form, self._asked = QuestionForm(), AsAsked()
        self._left_out, self._status = label(), label()
        self.table.moved.connect(self._show_entry)
        self._form.edited.connect(self._edit)
        self._asked.setFixedHeight(self.fontMetrics().height() * 9)
        fields = column(self._left_out, self._form, STRETCH)
        fields.setContentsMargins(0, 0, 8, 0)  # clear of the scroll bar
        heading = label(tr("What the model gets"), "strong")
        side = panel(column(scrolling(panel(fields)), heading, self._asked))
        side.setMaximumWidth(scaled(450))
        add = button(tr("Add a question"), self._add)
        tools = row(add, self._delete, STRETCH, self._undo, self._redo)
        save = self._save_button(tr("Save and close"))
        save.setShortcut(QKeySequence.StandardKey.Save)
        naming = panel(form((tr("Keep as"), self._name)))
        layout = column(margin=18)
        halves = row(spacing=16)
        halves.addLayout(column(self._search, self.table, tools), 1)
        halves.addWidget(side, 1)
        layout.addLayout(halves, 1)
        layout.addWidget(self._status)
        cancel = button(tr("Cancel"), self.reject)
        layout.addLayout(row(naming, self._export_button(), STRETCH, cancel, save))
        self.setLayout(layout)
        naming.setHidden(path is not None)
        self._list(0)

    def _export_button(self) -> QPushButton:
        def export_as(suffix: str, *_: object) -> None:
            spawn(self._export(suffix), self)

        export = QPushButton(tr("Export"))
        export.setAutoDefault(False)
        menu = QMenu(export)
        for suffix, title in (
            (".xlsx", tr("Excel workbook…")),
            (".csv", tr("CSV file…")),
            (".jsonl", tr("JSONL file…")),
        ):
            menu.addAction(title, partial(export_as, suffix))
        export.setMenu(menu)
        return export

    def _list(self, position: int) -> None:
        entries = self._history.entries
        self.table.show_entries(entries, self._search.text(), min(position, len(entries) - 1))
        self._follow_history()

    def _reveal(self, position: int) -> None:
        with QSignalBlocker(self._search):
            self._search.clear()
        self._list(position)

    def _follow_history(self) -> None:
        self._undo.setEnabled(bool(self._history.done))
        self._redo.setEnabled(bool(self._history.undone))
        say(self._status, tr("Changes count for new runs. Past results stay as they are."), "muted")

    def _show_entry(self) -> None:
        entry, advice = self.table.entry(), ""
        if isinstance(entry, Skipped):
            advice = tr(
                "This was left out ({where}): {reason}. Mend it here, or delete it.",
                where=entry.where,
                reason=entry.reason,
            )
            self._form.load(replace(BLANK, question=entry.question, choices=entry.choices))
        else:
            self._form.load(entry or BLANK)
        say(self._left_out, advice, "problem")
        self._form.setVisible(entry is not None)
        self._delete.setEnabled(entry is not None)
        self._asked.show_entry(entry)

    def _edit(self, question: Question, field: str) -> None:
        if (position := self.table.position()) is not None:
            self._history.edit(position, question, field)
            self.table.viewport().update()
            self._asked.show_entry(question)
            self._follow_history()

    def _add(self) -> None:
        self._history.add(BLANK)
        self._reveal(len(self._history.entries))
        self._form.text.setFocus()

    def _delete_current(self) -> None:
        if (position := self.table.position()) is not None:
            self._history.delete(position)
            self._list(position)

    async def _save(self) -> None:
        entries = list(self._history.entries)
        try:
            with disabled(self):  # what is typed now would not be saved
                if self.path:
                    await asyncio.to_thread(self._banks.save, self.path, entries)
                else:
                    self.path = await asyncio.to_thread(self._banks.add, self._name.text(), entries)
        except UserError as error:
            self._report(error)
        else:
            self.accept()

    async def _export(self, suffix: str) -> None:
        name, title = self._name.text() + suffix, tr("Export the questions")
        if path := await choose_save_path(self, title, name, f"*{suffix}"):
            say(self._status, tr("Exporting…"), "muted")
            try:
                await asyncio.to_thread(self._banks.export, list(self._history.entries), path)
            except UserError as error:
                self._report(error)
            else:
                say(self._status, tr("Saved {path}.", path=path), "good")

    def _report(self, error: UserError) -> None:
        if isinstance(error, Unfinished):
            self._reveal(error.position)
        say(self._status, str(error), "problem")

    def unsaved(self) -> Unsaved | None:
        if (entries := self._history.entries) == self._saved:
            return None
        return Unsaved("questions", self._name.text(), list(entries), str(self.path or ""))
