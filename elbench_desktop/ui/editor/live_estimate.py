"""The estimate of a plan, kept up to date while its models and budget are edited."""

import asyncio
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.costs import CostEstimate
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.runs import Plan
from elbench_desktop.providers.catalogue import with_completed_models
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.tasks import spawn


class LiveEstimate(QObject):
    changed = Signal(object)  # a CostEstimate, or None once the plan no longer fits the draft

    def __init__(self, owner: QWidget, draft: Draft) -> None:
        super().__init__(owner)
        self._owner, self._draft = owner, draft
        self._plan: Plan | None = None
        self._overrides: dict[str, object] = {}
        self._updating: asyncio.Task[object] | None = None
        draft.changed.connect(self._follow)

    async def begin(self, plan: Plan, **overrides: object) -> CostEstimate | None:
        """`overrides` are the plan's settings that stand in place of the draft's."""
        self.forget()
        self._plan, self._overrides = plan, overrides
        return await self._update()

    def forget(self) -> None:
        self._plan = None
        self._follow()

    def plan(self) -> Plan | None:
        """With the draft's present models and budget. None if it would ask other questions."""
        if not (plan := self._plan):
            return None
        experiment = self._draft.experiment(**self._overrides)
        if (experiment.tests, experiment.seed) != (plan.experiment.tests, plan.experiment.seed):
            return None
        home = self._draft.workspace.home
        return replace(plan, experiment=with_completed_models(experiment, home))

    def _follow(self) -> None:
        if self._updating:
            self._updating.cancel()
        if self._plan:
            self._updating = spawn(self._update(), self._owner)
        else:
            self.changed.emit(None)

    async def _update(self) -> CostEstimate | None:
        try:
            estimate = await asyncio.to_thread(self._estimate)
        except UserError:  # half edited; the step's own check says what is missing
            estimate = None
        self.changed.emit(estimate)
        return estimate

    def _estimate(self) -> CostEstimate | None:
        plan = self.plan()
        return self._draft.workspace.estimate(plan) if plan else None
