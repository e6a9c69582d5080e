"""The list of the user's question banks."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QListWidget, QPushButton, QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import accepted, choose_save_path, confirm
from elbench_desktop.ui.drops import accept_drops
from elbench_desktop.ui.questions.editor import open_bank_editor
from elbench_desktop.ui.questions.importing import import_chosen, import_pasted, import_questions
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, hint, label, row, say


async def show_my_questions(parent: QWidget, workspace: Workspace) -> Path | None:
    """Gives the bank that she wants to test models with, if any."""
    shelf = _Shelf(parent, workspace)
    return shelf.chosen() if await accepted(shelf) else None


class _Shelf(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent.window())
        self._workspace = workspace
        self._paths: list[Path] = []
        self.setWindowTitle(tr("My questions"))
        self.resize(720, 460)
        self._list = QListWidget()
        self._list.setAccessibleName(tr("My question banks"))
        self._list.itemActivated.connect(lambda: self._do(self._edit()))
        self._empty = hint(tr("No questions yet. Drop an Excel, Word, Moodle or Canvas file here."))
        self._status = label()
        ways_in = row(
            self._command(tr("Import a file…"), lambda: import_chosen(self, workspace)),
            self._command(tr("Paste…"), lambda: import_pasted(self, workspace)),
            self._command(tr("Write new…"), lambda: open_bank_editor(self, workspace, None)),
            STRETCH,
            self._command(tr("Save an Excel template…"), self._save_template),
        )
        edit = self._command(tr("Edit or export…"), self._edit)
        delete = self._command(tr("Delete…"), self._delete)
        test = button(tr("Test models with these…"), self.accept, primary=True)
        self._needing_a_bank = (self._list, edit, delete, test)
        layout = column(label(tr("My questions"), "title"), ways_in, spacing=12, margin=22)
        layout.addWidget(self._list, 1)
        layout.addWidget(self._empty, 1)
        layout.addWidget(self._status)
        layout.addLayout(row(edit, delete, STRETCH, button(tr("Close"), self.reject), test))
        self.setLayout(layout)
        accept_drops(self, lambda path: self._do(import_questions(self, workspace, path)))
        self._show(None)

    def chosen(self) -> Path:
        return self._paths[self._list.currentRow()]

    def _command(self, text: str, errand: Callable[[], Awaitable[Path | None]]) -> QPushButton:
        return button(text, lambda: self._do(errand()))

    def _do(self, errand: Awaitable[Path | None]) -> None:
        async def then_list() -> None:
            self._show(await errand or (self.chosen() if self._paths else None))

        say(self._status, "")
        spawn(then_list(), self)

    def _show(self, current: Path | None) -> None:
        self._paths = self._workspace.banks.all()
        self._list.clear()
        self._list.addItems([path.stem for path in self._paths])
        self._list.setCurrentRow(self._paths.index(current) if current in self._paths else 0)
        self._empty.setHidden(bool(self._paths))
        for widget in self._needing_a_bank:
            widget.setVisible(bool(self._paths))

    async def _edit(self) -> Path | None:
        return await open_bank_editor(self, self._workspace, self.chosen())

    async def _delete(self) -> None:
        path = self.chosen()
        question = tr(
            "Delete “{name}” and your edits to it for good? "
            "Past results and the file it came from stay as they are.",
            name=path.stem,
        )
        if await confirm(self, question, tr("Delete")):
            await asyncio.to_thread(self._workspace.banks.delete, path)

    async def _save_template(self) -> None:
        title, name = tr("Save the template"), tr("My questions") + ".xlsx"
        if path := await choose_save_path(self, title, name, "*.xlsx"):
            await asyncio.to_thread(self._workspace.banks.write_template, path)
            done = tr("Saved {path}. Put your questions in it, then import it.", path=path)
            say(self._status, done, "good")
