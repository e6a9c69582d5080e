"""The stored runs."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.ui.docks.activity import can_continue
from elbench_desktop.ui.widgets import STRETCH, button, column, hint, row


def run_details(info: RunInfo) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(info.created))
    when = QLocale().toString(moment, "d MMM yyyy, HH:mm")
    if can_continue(info):
        return tr(
            "{when}, {state} at {done} of {total}",
            when=when,
            state=info.state.label,
            done=f"{info.done:,}",
            total=f"{info.total:,}",
        )
    return tr("{when}, {state}", when=when, state=info.state.label)


class LibraryPanel(QWidget):
    def __init__(
        self,
        new: Callable[[], object],
        open_run: Callable[[str], object],
        resume: Callable[[str], object],
        mark_again: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._runs: Sequence[RunInfo] = ()
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Stored runs"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._nothing = hint(tr("Every run is kept here, with all its answers."))
        self._open = button(tr("Open"), lambda: open_run(self._current().id))
        self._continue = button(tr("Continue"), lambda: resume(self._current().id))
        self._mark_again = button(
            tr("Mark again with another judge…"), lambda: mark_again(self._current().id)
        )
        self.list.currentRowChanged.connect(self._enable)
        self.list.itemActivated.connect(self._open.click)
        buttons = row(self._open, self._continue, STRETCH, button(tr("New experiment…"), new))
        self.setLayout(column(self.list, self._nothing, self._mark_again, buttons, margin=10))
        self.show_runs([], None)

    def show_runs(self, runs: Sequence[RunInfo], current_id: str | None) -> None:
        self.list.clear()
        self._runs = runs
        for place, info in enumerate(runs):
            self.list.addItem("\n".join([info.name, ", ".join(info.model_ids), run_details(info)]))
            if info.id == current_id:
                self.list.setCurrentRow(place)
        self.list.setVisible(bool(runs))
        self._nothing.setHidden(bool(runs))
        self._enable()

    def _current(self) -> RunInfo:
        return self._runs[self.list.currentRow()]

    def _enable(self) -> None:
        chosen = self.list.currentRow() >= 0
        self._open.setEnabled(chosen)
        self._mark_again.setEnabled(chosen and self._current().done > 0)
        self._continue.setEnabled(chosen and can_continue(self._current()))
