"""Which run executes and which is on show. One executes at a time."""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.app.run import Run
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.runs import Plan, Progress, Results
from elbench_desktop.core.sidecar import rest_sidecar
from elbench_desktop.ui.tasks import spawn

_POLL_SECONDS = 0.33
_REST_SECONDS_AN_ANSWER = 5e-5  # figures take longer as a run grows, so they are redrawn less often
_GRACE_SECONDS = 3  # for calls in flight, when the run has to make way


class RunControl(QObject):
    results_changed = Signal(object)  # the Results on show
    activity_changed = Signal(object, object)  # Results and Progress: the live run, else the shown
    runs_changed = Signal()

    def __init__(self, owner: QWidget, workspace: Workspace) -> None:
        super().__init__(owner)
        self._owner, self._workspace = owner, workspace
        self.shown: Results | None = None
        self.live: Run | None = None
        self.pausing = False
        self._execution: asyncio.Task[object] | None = None
        self._watching: asyncio.Task[object] | None = None

    async def start(self, plan: Plan, *, confirmed: bool = False) -> None:
        await self._launch(lambda: self._workspace.start(plan, confirmed=confirmed))

    async def resume(self, run_id: str) -> None:
        await self._launch(lambda: self._workspace.resume(run_id))

    async def continue_anyway(self, run_id: str) -> None:
        await self._launch(lambda: self._workspace.continue_anyway(run_id))

    async def retry(self, run_id: str) -> None:
        await self._launch(lambda: self._workspace.retry(run_id))

    async def regrade(
        self, run_id: str, judges: Sequence[ModelSpec], rubric: str | Path | None
    ) -> None:
        await self._launch(lambda: self._workspace.regrade(run_id, judges, rubric))

    async def open(self, run_id: str) -> None:
        if self.live and self.live.id == run_id:
            self._show(self.live.snapshot())
            return
        results = await asyncio.to_thread(self._workspace.results, run_id)
        self._show(results)
        if not self.live:
            info = results.info
            progress = Progress(
                done=info.done,
                total=info.total,
                cost_usd=info.cost_usd,
                seconds_left=None,
                problems=tuple(info.problem.splitlines()),
            )
            self.activity_changed.emit(results, progress)

    async def show_reviews(self, run_id: str) -> None:
        """After the teacher has marked something."""
        if (run := self.live) and run.id == run_id:
            run.reviews = (await asyncio.to_thread(self._workspace.results, run_id)).reviews
        await self.open(run_id)

    def pause(self) -> None:
        if self.live:
            self.pausing = True
            self.live.pause()
            self._publish(self.live)

    def stop(self) -> None:
        if self.live:
            self.live.cancel()

    async def make_way(self) -> None:
        """Pause the live run, without waiting long for a slow model."""
        if self._execution and self._watching:
            self.pause()
            await asyncio.wait([self._execution], timeout=_GRACE_SECONDS)
            self._execution.cancel()
            await asyncio.wait([self._watching])

    async def _launch(self, prepare: Callable[[], Run]) -> None:
        await self.make_way()
        await asyncio.to_thread(rest_sidecar)  # a run needs none
        run = self.live = await asyncio.to_thread(prepare)
        self.pausing = False
        self._show(run.snapshot())
        self._execution = spawn(run.execute(), self._owner)
        self._watching = spawn(self._watch(run, self._execution), self._owner)

    async def _watch(self, run: Run, execution: asyncio.Task[object]) -> None:
        state, due = None, 0.0
        while not execution.done():
            if time.monotonic() >= due:
                results = self._publish(run)
                size = len(results.outcomes) + len(results.plan.items)
                due = time.monotonic() + size * _REST_SECONDS_AN_ANSWER
            else:
                self.activity_changed.emit(results, run.progress())
            await asyncio.wait([execution], timeout=_POLL_SECONDS)
            if state != (state := run.state):
                self.runs_changed.emit()
        self.live, self.pausing = None, False
        self._publish(run)
        self.runs_changed.emit()

    def _publish(self, run: Run) -> Results:
        results = run.snapshot()
        if self.shown and self.shown.info.id == run.id and self.shown != results:
            self._show(results)
        self.activity_changed.emit(results, run.progress())
        return results

    def _show(self, results: Results) -> None:
        self.shown = results
        self.results_changed.emit(results)
