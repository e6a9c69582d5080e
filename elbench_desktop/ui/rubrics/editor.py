"""My rubrics: the saved ones and the templates, the form, and a trial beside it."""

import asyncio
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from elbench_desktop.app.drafts import Unsaved
from elbench_desktop.app.judging.rubrics import Shelved, write_rubric
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.suites.rubric_files import read_rubric
from elbench_desktop.ui.dialogs import accepted, choose_file, choose_save_path, confirm
from elbench_desktop.ui.editor_dialog import EditorDialog
from elbench_desktop.ui.rubrics.chooser import RubricChooser
from elbench_desktop.ui.rubrics.form import BLANK, RubricForm
from elbench_desktop.ui.rubrics.trial import TrialPane
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import (
    STRETCH,
    Look,
    button,
    column,
    label,
    panel,
    row,
    say,
    scrolling,
)


async def show_rubrics(
    parent: QWidget, workspace: Workspace, first: str | Path | None = None
) -> str | None:
    """The name of the rubric that was saved last, if any."""
    editor = RubricEditor(parent, workspace)
    await editor.begin(first)
    await accepted(editor)
    return editor.last_saved


def _rubric_files() -> str:
    return tr("Rubrics (*.yaml *.yml)")


class RubricEditor(EditorDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("My rubrics"))
        self.resize(self.screen().availableSize().boundedTo(QSize(1240, 680)))
        self._shelf = workspace.rubrics
        self.last_saved: str | None = None
        self._name: str | None = None  # of the entry on show
        self._own: set[str] = set()
        self._rows: list[Shelved | None] = []
        self.form = RubricForm()
        self._unchanged: Rubric | None = self.form.draft()
        self._trial = TrialPane(workspace, self.form)
        self._trial.setMaximumWidth(330)
        self._list = QListWidget()
        self._list.setAccessibleName(tr("Rubrics"))
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(lambda at: spawn(self._turn_to(at), self))
        self._status = label()
        self._delete = button(tr("Delete"), lambda: spawn(self._remove(), self))
        shelf = panel(
            column(
                self._list,
                row(button(tr("New"), lambda: spawn(self._new(), self)), self._delete),
                row(
                    button(tr("Import…"), lambda: spawn(self._import(), self)),
                    button(tr("Export…"), lambda: spawn(self._export(), self)),
                ),
            )
        )
        shelf.setMaximumWidth(230)
        save = self._save_button(tr("Save rubric"))
        foot = row(self._status, button(tr("Close"), self.reject), save)
        foot.setStretch(0, 1)
        page = scrolling(panel(column(self.form, STRETCH, margin=4)))
        panes = row(spacing=14)
        for pane, share in ((shelf, 2), (page, 6), (self._trial, 3)):
            panes.addWidget(pane, share)
        self.setLayout(column(panes, foot, margin=16))
        self.form.changed.connect(lambda: self._say(tr("Not saved yet."), "muted"))
        for chooser in parent.window().findChildren(RubricChooser):
            self.finished.connect(chooser.refresh)

    async def begin(self, first: str | Path | None) -> None:
        await self._relist()
        entries = [one for one in self._rows if one]
        if isinstance(first, Path) and await asyncio.to_thread(first.is_file):
            self._show(None, await asyncio.to_thread(read_rubric, first))
        else:
            self._open(next((one for one in entries if one.name == first), entries[0]))

    async def take_up(self, name: str, draft: Rubric) -> None:
        await self._relist()
        self._show(name or None, draft)
        self._unchanged = None
        self.form.title.setFocus()  # the list, given the focus, would turn to its first entry
        self._say(tr("Not saved yet."), "muted")

    def unsaved(self) -> Unsaved | None:
        if (draft := self.form.draft()) == self._unchanged:
            return None
        return Unsaved("rubric", draft.title, draft, self._name or "")

    def _say(self, text: str, look: Look) -> None:
        say(self._status, text, look)
        self._status.show()  # it holds the buttons at the right

    async def _relist(self) -> None:
        own, templates = await asyncio.to_thread(
            lambda: (self._shelf.all(), self._shelf.templates())
        )
        self._own, self._rows = {one.name for one in own}, []
        with QSignalBlocker(self._list):
            self._list.clear()
            for heading, group in ((tr("My rubrics"), own), (tr("Templates"), templates)):
                if group:
                    item = QListWidgetItem(heading, self._list)
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                    font = item.font()
                    font.setBold(True)
                    item.setFont(font)
                    self._list.addItems([tr_title(one.title) for one in group])
                    self._rows += [None, *group]

    def _mark_current(self) -> None:
        at = next((n for n, one in enumerate(self._rows) if one and one.name == self._name), -1)
        with QSignalBlocker(self._list):
            self._list.setCurrentRow(at)
        self._delete.setEnabled(self._name in self._own)

    async def _turn_to(self, at: int) -> None:
        entry = self._rows[at] if at >= 0 else None
        if entry and entry.name != self._name and await self._may_discard():
            self._open(entry)
        self._mark_current()

    def _open(self, entry: Shelved) -> None:
        self._show(entry.name, entry.rubric or BLANK)
        if entry.problem:
            self._say(entry.problem, "problem")
        elif entry.name not in self._own:
            self._say(tr("A model-written template. Saving makes your own copy."), "muted")

    def _show(self, name: str | None, rubric: Rubric) -> None:
        self._name = name
        self.form.load(rubric)
        self._unchanged = self.form.draft()
        self._trial.clear()
        self._mark_current()
        self._say("", "muted")

    async def _new(self) -> None:
        if await self._may_discard():
            self._show(None, BLANK)
            self.form.title.setFocus()

    async def _save(self) -> None:
        try:
            rubric, name = self.form.rubric(), self._name if self._name in self._own else None
            self._name = self.last_saved = await asyncio.to_thread(self._shelf.save, rubric, name)
        except InputError as error:
            self._say(str(error), "problem")
            return
        self._unchanged = rubric
        await self._relist()
        self._mark_current()
        self._say(tr("Saved. Past results keep their marks until you mark them again."), "good")

    async def _remove(self) -> None:
        question = tr("Delete this rubric? Past results keep their own copy of it.")
        if (name := self._name) and await confirm(self, question, tr("Delete")):
            await asyncio.to_thread(self._shelf.remove, name)
            self.last_saved = None if self.last_saved == name else self.last_saved
            await self.begin(None)

    async def _import(self) -> None:
        if await self._may_discard() and (
            path := await choose_file(self, tr("Import a rubric"), _rubric_files())
        ):
            self._show(None, await asyncio.to_thread(read_rubric, path))
            self._say(tr("Not saved yet."), "muted")

    async def _export(self) -> None:
        rubric, name = self.form.rubric(), f"{self._name or 'rubric'}.yaml"
        if path := await choose_save_path(self, tr("Export the rubric"), name, _rubric_files()):
            await asyncio.to_thread(write_rubric, rubric, path)
            self._say(tr("Saved {path}.", path=path), "good")
