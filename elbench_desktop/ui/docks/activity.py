"""How far a run has come, what it has cost, and what is in its way."""

import asyncio
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from elbench_desktop.app.retrying import offer_retry
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Plan, Progress, Results, RunInfo, RunState
from elbench_desktop.report.phrases import money_text
from elbench_desktop.stats.stopping import stages
from elbench_desktop.ui.commands.going_on import retry_price, retry_title
from elbench_desktop.ui.run_control import RunControl
from elbench_desktop.ui.status import ProgressBar
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button, column, label, narrowable, panel, row, say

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


def spending_text(spent: float | None, budget: float | None) -> str:
    if budget is None:
        return tr("spent: {money}", money=money_text(spent))
    return tr("spent: {money} of {budget}", money=money_text(spent), budget=money_text(budget))


class ActivityPanel(QWidget):
    """The commands are given the id of the run."""

    def __init__(
        self,
        control: RunControl,
        *,
        resume: Callable[[str], object],
        change_key: Callable[[str], object],
        retry: Callable[[str], object],
        continue_anyway: Callable[[str], object],
        paste: Callable[[str], object],
        run_afresh: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._control = control
        self._run_id = ""
        self._plan: Plan | None = None
        self._may_stop = False
        self._counted: Results | None = None
        self._missing = self._reused = 0
        self._entries: dict[QAction, QPushButton] = {}
        self.headline = narrowable(label(look="strong"))
        self.figures = narrowable(label(look="muted"))
        self.problems = label()
        self._bar = ProgressBar(tr("Progress"))
        self._pause = button(tr("Pause"), control.pause)
        self._stop = button(tr("Stop"), control.stop)
        self._stop.setToolTip(tr("Stop without waiting for answers. You can continue later."))
        self._continue = button(tr("Continue"), lambda: resume(self._run_id), primary=True)
        self._anyway = button(tr("Continue anyway"), lambda: continue_anyway(self._run_id))
        self._anyway.setToolTip(tr("Ask the remaining questions too. Any budget still holds."))
        self._key = button(tr("Change a key…"), lambda: change_key(self._run_id))
        self._afresh = button(tr("Run again, afresh…"), lambda: run_afresh(self._run_id))
        self._afresh.setToolTip(tr("Start a new run that reuses no earlier answer."))
        self._paste = button(tr("Paste replies…"), lambda: paste(self._run_id), primary=True)
        self.retry = button("", lambda: retry(self._run_id))
        self._retry_price = label(look="muted")
        offer = row(self.retry)
        offer.addWidget(self._retry_price, 1)
        self._offer = panel(offer)
        self._offering: asyncio.Task[object] | None = None
        self._buttons = (
            self._pause,
            self._stop,
            self._key,
            self._anyway,
            self._afresh,
            self._paste,
            self._continue,
        )
        middle = row()
        middle.addWidget(self.figures, 1)
        middle.addLayout(row(*self._buttons))
        layout = column(self.headline, middle, self._bar, self.problems, self._offer, spacing=4)
        self._layout = layout
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(12, 2, 12, 4)
        self.setLayout(layout)
        self._show_nothing()
        control.activity_changed.connect(self._show)

    def mirror_in_menu(self, pause: QAction, resume: QAction, stop: QAction) -> None:
        """Have these menu entries do what the buttons do, whenever those are on offer."""
        self._entries = {pause: self._pause, resume: self._continue, stop: self._stop}
        for entry, control in self._entries.items():
            entry.triggered.connect(control.click)

    def _update_entries(self) -> None:
        for entry, control in self._entries.items():
            entry.setEnabled(control.isEnabled() and not control.isHidden())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """A dock does not grow by itself when a line wraps."""
        self._layout.activate()
        self.setMinimumHeight(self._layout.totalHeightForWidth(self.width()))

    def forget(self, run_id: str) -> None:
        """That run has been deleted."""
        if run_id == self._run_id:
            self._show_nothing()

    def _show_nothing(self) -> None:
        if self._offering:
            self._offering.cancel()
        self.headline.setText(tr("Nothing is running."))
        self.figures.setText(tr("Progress and spending appear here."))
        self._bar.reset()
        for widget in (*self._buttons, self.problems, self._offer):
            widget.hide()
        self._update_entries()

    def _show(self, results: Results, progress: Progress) -> None:
        info, experiment = results.info, results.plan.experiment
        if results.plan is not self._plan:  # not on every tick: it walks the whole plan
            self._plan = results.plan
            self._may_stop = not results.plan.to_the_end and len(stages(results.plan)) > 1
        self._run_id = info.id
        live = self._control.live is not None
        state = RunState.RUNNING.label if live else info.state.label
        if info.stopped_early and not live:
            state = tr("stopped early, as the result is clear")
        if self._control.pausing:
            state = tr("pausing, once the answers on their way have come")
        self.headline.setText(tr("{name}: {state}", name=info.name, state=state))
        missing, reused = self._missing_and_reused(results)
        done = progress.done if live else progress.done - missing
        figures = [
            tr("{done} of {total} answers", done=f"{done:,}", total=f"{progress.total:,}"),
            spending_text(progress.cost_usd, experiment.budget_usd),
        ]
        if missing:
            figures.append(tr("{count:,} still to paste", count=missing))
        self._paste.setVisible(bool(experiment.products))
        if reused:
            figures.append(tr("{count:,} reused", count=reused))
        if live and progress.seconds_left is not None:
            figures.append(time_left_text(progress.seconds_left))
        if live and self._may_stop:
            figures.append(tr("stops sooner if the result is clear"))
        self.figures.setText("  ·  ".join(figures))
        self._bar.setRange(0, max(progress.total, 1))
        self._bar.setValue(done)
        say(self.problems, "\n".join(progress.problems[:_PROBLEMS_SHOWN]), "problem")
        self._pause.setVisible(live)
        self._pause.setEnabled(not self._control.pausing)
        self._stop.setVisible(live)
        waiting = not live and can_continue(info)
        self._continue.setVisible(waiting)
        self._continue.setText(tr("Go on with more…") if info.out_of_budget else tr("Continue"))
        cast = (*experiment.models, *experiment.judge, *experiment.student)
        troubled = waiting and bool(info.problem) and not info.out_of_budget
        self._key.setVisible(troubled and not all(spec.simulated or spec.pasted for spec in cast))
        finished = not live and info.state is RunState.FINISHED
        self._anyway.setVisible(finished and info.stopped_early)
        self._afresh.setVisible(finished or (waiting and reused > 0))
        self._update_entries()
        self._make_room()
        self._offer.hide()
        if self._offering:
            self._offering.cancel()
        self._offering = spawn(self._offer_retry(results), self) if finished else None

    def _missing_and_reused(self, results: Results) -> tuple[int, int]:
        if results is not self._counted:  # a large run keeps one snapshot for many ticks
            self._counted, outcomes = results, results.outcomes.values()
            self._missing = sum(
                outcome.usage.pasted and outcome.grade.status is Status.FAILED
                for outcome in (outcomes if results.plan.experiment.products else ())
            )
            self._reused = sum(outcome.usage.reused for outcome in outcomes)
        return self._missing, self._reused

    async def _offer_retry(self, results: Results) -> None:
        retry = await asyncio.to_thread(offer_retry, results)
        self.retry.setText(f"{retry_title(retry)}…")
        self._retry_price.setText(retry_price(retry))
        self._offer.setVisible(bool(retry.attempts))
        self._make_room()
