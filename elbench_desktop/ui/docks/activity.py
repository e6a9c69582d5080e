"""How far a run has come, what it has cost, and what is in its way."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Progress, RunInfo, RunState
from elbench_desktop.report.phrases import money_text
from elbench_desktop.ui.run_control import RunControl
from elbench_desktop.ui.widgets import button, column, label, row, say

_PROBLEMS_SHOWN = 3


def time_left_text(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 60:
        return tr("under a minute left")
    if minutes < 90:
        return tr_count("about {count} minute left", "about {count} minutes left", minutes)
    return tr_count("about {count} hour left", "about {count} hours left", round(minutes / 60))


def can_continue(info: RunInfo) -> bool:
    return info.state in (RunState.PAUSED, RunState.CANCELLED)


class ActivityPanel(QWidget):
    def __init__(self, control: RunControl, resume: Callable[[str], object]) -> None:
        super().__init__()
        self._control = control
        self._run_id = ""
        self.headline = label(tr("Nothing is running."), "strong", wrap=False)
        self.figures = label(tr("Progress and spending appear here."), "muted", wrap=False)
        for line in (self.headline, self.figures):  # a long name must not widen the window
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.problems = label()
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(tr("Progress"))
        self._pause = button(tr("Pause"), control.pause)
        self._stop = button(tr("Stop"), control.stop)
        self._stop.setToolTip(tr("Stop without waiting for answers. You can continue later."))
        self._continue = button(tr("Continue"), lambda: resume(self._run_id), primary=True)
        top = row()
        top.addLayout(column(self.headline, self.figures, spacing=0), 1)
        top.addLayout(row(self._pause, self._stop, self._continue))
        layout = column(top, self._bar, self.problems, spacing=6)
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(12, 2, 12, 4)
        self.setLayout(layout)
        for widget in (self._pause, self._stop, self._continue, self.problems):
            widget.hide()
        control.activity_changed.connect(self._show)

    def _show(self, info: RunInfo, progress: Progress) -> None:
        self._run_id = info.id
        live = self._control.live is not None
        state = RunState.RUNNING.label if live else info.state.label
        if self._control.pausing:
            state = tr("pausing, once the answers on their way have come")
        self.headline.setText(tr("{name}: {state}", name=info.name, state=state))
        figures = [
            tr("{done} of {total} answers", done=f"{progress.done:,}", total=f"{progress.total:,}"),
            tr("spent: {money}", money=money_text(progress.cost_usd)),
        ]
        if live and progress.seconds_left is not None:
            figures.append(time_left_text(progress.seconds_left))
        self.figures.setText("  ·  ".join(figures))
        self._bar.setRange(0, max(progress.total, 1))
        self._bar.setValue(progress.done)
        say(self.problems, "\n".join(progress.problems[:_PROBLEMS_SHOWN]), "problem")
        self.problems.setMinimumHeight(max(self.problems.heightForWidth(self._bar.width()), 0))
        self._pause.setVisible(live)
        self._pause.setEnabled(not self._control.pausing)
        self._stop.setVisible(live)
        self._continue.setVisible(not live and can_continue(info))
