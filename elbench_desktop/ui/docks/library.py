"""The stored runs."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QListWidget, QMenu, QPushButton, QWidget

from elbench_desktop.app.library import matches
from elbench_desktop.core.language import in_a_list, language, tr, tr_count
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.ui.controls import search_box
from elbench_desktop.ui.docks.activity import can_continue
from elbench_desktop.ui.widgets import STRETCH, button, column, hint, label, panel, row

if TYPE_CHECKING:
    from elbench_desktop.ui.commands.library import LibraryCommands


def run_details(info: RunInfo) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(info.created))
    when = QLocale().toString(
        moment, "yyyy年M月d日 HH:mm" if language() == "zh" else "d MMM yyyy, HH:mm"
    )
    if can_continue(info):
        return tr(
            "{when}, {state} at {done} of {total}",
            when=when,
            state=info.state.label,
            done=f"{info.done:,}",
            total=f"{info.total:,}",
        )
    return tr("{when}, {state}", when=when, state=info.state.label)


def _entry(info: RunInfo) -> str:
    tags = [tr("Tags: {tags}", tags=in_a_list(info.tags))] if info.tags else []
    return "\n".join([info.name, in_a_list(info.model_ids), run_details(info), *tags])


class LibraryPanel(QWidget):
    def __init__(
        self,
        new: Callable[[], object],
        open_run: Callable[[str], object],
        resume: Callable[[str], object],
        mark_again: Callable[[str], object],
        commands: "LibraryCommands",
    ) -> None:
        super().__init__()
        self._runs: Sequence[RunInfo] = ()
        self._current_id: str | None = None
        self._just_deleted: Sequence[RunInfo] = ()
        self.search = search_box(tr("Search the library"), tr("Search by name, tag or model"))
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Stored runs"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._nothing = hint("")
        self._open = button(tr("Open"), lambda: open_run(self._one().id))
        self._continue = button(tr("Continue"), lambda: resume(self._one().id))
        self._compare = button(tr("Compare"), lambda: commands.compare(self._chosen()))
        self._compare.setToolTip(tr("Hold Ctrl and click to choose two runs."))
        self._mark_again = button(
            tr("Mark again with another judge…"), lambda: mark_again(self._one().id)
        )
        self._on_one = [
            self._action(tr("Rename…"), lambda: commands.rename(self._one()), "F2"),
            self._action(tr("Tags…"), lambda: commands.tag(self._one())),
            self._action(tr("Duplicate"), lambda: commands.duplicate(self._one())),
            self._action(tr("Run again…"), lambda: commands.run_again(self._one())),
            self._action(tr("Save this run for a colleague…"), lambda: commands.share(self._one())),
        ]
        self._delete = self._action(tr("Delete"), lambda: commands.delete(self._chosen()), "Del")
        more = QPushButton(tr("More"))
        menu = QMenu(more)
        menu.addActions(self.list.actions())
        menu.addSeparator()
        menu.addAction(tr("Recently deleted…"), lambda: commands.choose_deleted())
        menu.addAction(tr("Back up…"), lambda: commands.back_up())
        menu.addAction(tr("Restore from a backup…"), lambda: commands.restore())
        more.setMenu(menu)
        self._deleted = label()
        undo = row(self._deleted, button(tr("Undo"), lambda: commands.undelete(self._just_deleted)))
        undo.setStretch(0, 1)
        self._undo = panel(undo)
        self._undo.hide()
        commands.just_deleted.connect(self._offer_undo)
        self.search.textChanged.connect(self._filter)
        self.list.itemSelectionChanged.connect(self._enable)
        self.list.itemActivated.connect(self._open.click)
        layout = column(
            row(self.search, button(tr("New experiment…"), new)),
            self.list,
            self._nothing,
            self._undo,
            row(self._open, self._continue, self._compare, STRETCH, more),
            self._mark_again,
            margin=10,
        )
        layout.setStretchFactor(self.list, 1)
        layout.setStretchFactor(self._nothing, 1)
        self.setLayout(layout)
        self.show_runs([], None)

    def show_runs(self, runs: Sequence[RunInfo], current_id: str | None) -> None:
        """What the user chose stays chosen, until another run is on show."""
        chosen = {info.id for info in self._chosen()} & {info.id for info in runs}
        wanted = chosen if chosen and current_id == self._current_id else {current_id}
        self.list.clear()
        self._runs, self._current_id = runs, current_id
        self.list.addItems([_entry(info) for info in runs])
        places = [place for place, info in enumerate(runs) if info.id in wanted]
        if places:
            self.list.setCurrentRow(places[0])
        for place in places:
            self.list.item(place).setSelected(True)
        self._filter()

    def _action(self, text: str, act: Callable[[], object], keys: str = "") -> QAction:
        action = QAction(text, self.list)
        action.setShortcut(QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act())
        self.list.addAction(action)
        return action

    def _filter(self) -> None:
        found = [matches(info, self.search.text()) for info in self._runs]
        for place, shown in enumerate(found):
            self.list.setRowHidden(place, not shown)
        self.list.setVisible(any(found))
        self._nothing.setHidden(any(found))
        self._nothing.setText(
            tr("No run has all of those words.")
            if self._runs
            else tr("Every run is kept here, with all its answers.")
        )
        self._enable()

    def _offer_undo(self, runs: Sequence[RunInfo]) -> None:
        self._just_deleted = runs
        self._deleted.setText(tr_count("{count} run deleted.", "{count} runs deleted.", len(runs)))
        self._undo.setVisible(bool(runs))

    def _chosen(self) -> list[RunInfo]:
        places = sorted(index.row() for index in self.list.selectionModel().selectedIndexes())
        return [self._runs[place] for place in places if not self.list.isRowHidden(place)]

    def _one(self) -> RunInfo:
        return self._chosen()[0]

    def _enable(self) -> None:
        chosen = self._chosen()
        one = len(chosen) == 1
        self._open.setEnabled(one)
        for action in self._on_one:
            action.setEnabled(one)
        self._mark_again.setEnabled(one and chosen[0].done > 0)
        self._continue.setEnabled(one and can_continue(chosen[0]))
        self._compare.setEnabled(len(self._runs) > 1)
        self._delete.setEnabled(bool(chosen))
