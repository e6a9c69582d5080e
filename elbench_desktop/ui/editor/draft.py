"""An experiment while it is edited, and the base of the sections that edit it."""

import asyncio
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.runs import Plan
from elbench_desktop.ui.fields import Fields


class Draft(Fields):
    saved_models_changed = Signal()

    def __init__(self, workspace: Workspace, values: dict[str, Any]) -> None:
        super().__init__(values)
        self.workspace = workspace

    def experiment(self, **overrides: object) -> Experiment:
        return parse_experiment(self.values | overrides)

    async def plan(self, **overrides: object) -> Plan:
        return await asyncio.to_thread(self.workspace.plan, self.experiment(**overrides))


def values_of(experiment: Experiment) -> dict[str, Any]:
    return experiment.model_dump(exclude_unset=True)


class Section(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft

    async def enter(self) -> None:
        """Catch up with the steps before this one. Only the wizard calls it."""

    def has_nothing_to_ask(self) -> bool:
        """Once entered: whether the wizard may pass over it."""
        return False

    def check(self) -> None:
        """Raise InputError if the user has something left to do here."""

    def check_ready(self) -> None:
        """As `check`, and also for what a run needs but a saved file does not."""
        self.check()
