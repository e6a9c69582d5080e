"""What the model is asked to do with the text."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.tasks.registry import TASKS
from elbench_desktop.ui.controls import explained, tick_box
from elbench_desktop.ui.editor.haystack.words import task_meanings
from elbench_desktop.ui.widgets import column, label


class TaskChoice(QWidget):
    changed = Signal(list)  # the ticked tasks, in the order in which a file lists them

    def __init__(self, chosen: list[str]) -> None:
        super().__init__()
        self._chosen = chosen
        self._ticks = {}
        layout = column(label(tr("Tick several to compare them on one chart."), "muted"), spacing=6)
        for task, meaning in task_meanings().items():
            tick = self._ticks[task] = tick_box(TASKS[task].title(), task in chosen, self._choose)
            tick.setAccessibleDescription(meaning)
            layout.addLayout(explained(tick, meaning))
        self.setLayout(layout)

    def _choose(self, _: bool) -> None:
        ticked = (task for task in (*self._chosen, *self._ticks) if self._ticks[task].isChecked())
        self._chosen = list(dict.fromkeys(ticked))
        self.changed.emit(self._chosen)
