"""A long document: which text, at which lengths, and what the model must find in it."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import BuiltWhenShown, folded, form
from elbench_desktop.ui.drops import accept_drops
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.editor.haystack.document import DocumentChoice
from elbench_desktop.ui.editor.haystack.lengths import LengthChoice, suggested_lengths
from elbench_desktop.ui.editor.haystack.online import OnlineChoice
from elbench_desktop.ui.editor.haystack.options import (
    GridOptions,
    marking_options,
    search_choice,
    task_options,
    text_options,
)
from elbench_desktop.ui.editor.haystack.own_facts import OwnFacts
from elbench_desktop.ui.editor.haystack.tasks import TaskChoice
from elbench_desktop.ui.widgets import column, label, panel

_FIRST_FACTS = 3  # one fact alone may be unusually easy or hard
_WORTH_A_SEARCH = 5  # lengths


class HaystackCard(Card):
    """It stands for one entry under `tests` for each ticked task."""

    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        super().__init__(workspace, entry.get("haystack", {"trials_per_cell": _FIRST_FACTS}))
        fields = self.fields
        self._may_suggest_search = not entry
        self._document = DocumentChoice(workspace, fields)
        self._lengths = LengthChoice(fields, keep_baseline=not entry)
        self._search = search_choice(fields)
        self._tasks: list[str] = [fields.get("task", Haystack.model_fields["task"].default)]
        self._online: OnlineChoice | None = None
        more = folded(tr("More options"), BuiltWhenShown(self._more_options))
        self.lay_out(
            tr("A long document"),
            tr("Hides facts in a long text, to see how many pages a model really reads."),
            column(
                self._document, self._lengths, form((tr("Method"), self._search)), more, spacing=10
            ),
        )
        self._document.settled.connect(self._fit)
        self._search.activated.connect(self._stop_suggesting)
        accept_drops(self, self.use_document)

    def _more_options(self) -> QWidget:
        workspace, fields = self.workspace, self.fields
        tasks = TaskChoice(self._tasks)
        per_task, show_for = task_options(fields)
        show_for(self._tasks)
        tasks.changed.connect(show_for)
        tasks.changed.connect(self._choose_tasks)
        self._online = OnlineChoice(
            workspace, fields, lambda: max(self._lengths.chosen(), default=0)
        )
        options = column(
            column(label(tr("Tasks"), "heading"), tasks, per_task),
            column(label(tr("Presets, places and trials"), "heading"), GridOptions(fields)),
            column(label(tr("Text and language"), "heading"), text_options(fields), self._online),
            column(label(tr("My own facts"), "heading"), OwnFacts(workspace, fields)),
            column(label(tr("Marking"), "heading"), marking_options(fields)),
            spacing=18,
        )
        return panel(options)

    def use_document(self, path: Path) -> None:
        self.included.setChecked(True)
        self._document.use(path)

    def _fit(self, newly_chosen: bool) -> None:
        """The lengths of an opened file stay as they are written."""
        info = self._document.info
        if newly_chosen and info:
            lengths = suggested_lengths(info.tokens)
            self.fields.set("context_lengths", lengths)
            if self._may_suggest_search:
                self.fields.set("find_limit", len(lengths) >= _WORTH_A_SEARCH)
        self._lengths.measure_by(info)

    def _stop_suggesting(self) -> None:
        self._may_suggest_search = False

    def _choose_tasks(self, tasks: list[str]) -> None:
        self._tasks = tasks
        self.fields.set("task", next(iter(tasks), None))

    def absorb(self, entry: dict[str, Any]) -> bool:
        other = entry.get("haystack", {})
        task = other.get("task")
        if task in (None, *self._tasks) or other != self.entry() | {"task": task}:
            return False
        self._tasks.append(task)
        return True

    def entries(self) -> list[dict[str, Any]]:
        others = [self.entry() | {"task": task} for task in self._tasks[1:]]
        return [{"haystack": settings} for settings in (self.entry(), *others)]

    def check(self) -> None:
        if self._document.arriving:
            raise InputError(tr("Your document is still being read. Try again in a moment."))
        if not self._tasks:
            raise InputError(tr("Tick at least one task for the long document."))
        if [] in (self.fields.get("context_lengths"), self.fields.get("depth_percents")):
            raise InputError(tr("Tick at least one length and one place to hide the fact."))

    def check_installed(self) -> None:
        if problem := self._document.problem or self._lengths.shortfall():
            raise InputError(problem)

    def check_idle(self) -> None:
        if self._online and self._online.busy:
            raise InputError(tr("Wait until the text has arrived, or cancel the download."))
