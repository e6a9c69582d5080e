"""The whole experiment on one page, in the sections of the wizard."""

from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from elbench_desktop.app.drafts import Unsaved, packed
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.language import tr
from elbench_desktop.ui.editor.advanced_section import AdvancedSection
from elbench_desktop.ui.editor.budget_section import BudgetSection
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.judge_section import JudgeSection
from elbench_desktop.ui.editor.models_section import ModelsSection
from elbench_desktop.ui.editor.name_section import NameSection
from elbench_desktop.ui.editor.tests_section import TestsSection
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, scaled, scrolling

_LEAST_WIDTH = 380  # at which nothing in it has to scroll sideways
_REST_MS = 10


class ExperimentPanel(QWidget):
    """`edited` says whether it holds changes that are in no file and no run."""

    def __init__(
        self, workspace: Workspace, run: Callable[[], object], save: Callable[[], object]
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._page = scrolling(QWidget())
        self._page.setMinimumWidth(scaled(_LEAST_WIDTH))
        buttons = row(button(tr("Save as…"), save), STRETCH, button(tr("Run…"), run, primary=True))
        buttons.setContentsMargins(10, 0, 10, 10)
        self.setLayout(column(self._page, buttons))
        self._next_step = QTimer(self, singleShot=True, interval=_REST_MS)
        self._next_step.timeout.connect(self._build_gradually)
        self.load({})

    def load(self, values: dict[str, Any]) -> None:
        self.draft = Draft(self._workspace, values)
        self.edited = False
        self._sections: tuple[Section, ...] = ()
        self._steps = self._building()
        self._page.setWidget(QWidget())
        if not self.visibleRegion().isEmpty():
            self._next_step.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Behind another panel's tab it counts as shown, but it is not painted."""
        if not self._sections:
            self._next_step.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._next_step.stop()  # sections start tasks, which must not outlive the window's loop

    def follow_data(self) -> None:
        """Catch up with data that was added elsewhere."""
        if self._sections:
            self._tests.follow_data()

    def _build(self) -> None:
        """Put off until it is needed, as it would hold up the opening of every run."""
        for _ in self._steps:
            pass

    def _build_gradually(self) -> None:
        if made := next(self._steps, None):
            made.ensurePolished()
            self._next_step.start()

    def _building(self) -> Iterator[QWidget]:
        """It rests after each part, so that the window can answer meanwhile.

        Parts go straight onto the hidden page: Qt styles a widget anew at each change of parent.
        """
        draft, layout = self.draft, column(spacing=18, margin=10)
        self._page.setWidget(page := panel(layout))
        page.hide()

        def add(title: str, section: Section) -> Section:
            layout.addLayout(column(label(title, "heading"), section))
            return section

        layout.addWidget(name := NameSection(draft))
        self._tests = TestsSection(draft, empty=True)
        yield add(tr("What to test"), self._tests)
        yield from self._tests.add_cards()
        yield (models := add(tr("Which models"), ModelsSection(draft)))
        yield (judge := add(tr("Who marks"), JudgeSection(draft)))
        self._budget = BudgetSection(draft)
        self._budget.fitted.connect(self._take_over)
        yield add(tr("Budget"), self._budget)
        layout.addWidget(advanced := AdvancedSection(draft))
        layout.addStretch(1)
        page.show()
        self._sections = (name, self._tests, models, judge, advanced)
        draft.changed.connect(self._note_edit)

    def _take_over(self, fitted: dict[str, Any]) -> None:
        self.load(self.draft.values | fitted)
        self._build()
        self.edited = True
        spawn(self._show_budget(), self._budget)

    async def _show_budget(self) -> None:
        await self._budget.enter()
        self._page.ensureWidgetVisible(self._budget)

    def _note_edit(self) -> None:
        self.edited = True

    def unsaved(self) -> Unsaved | None:
        if not self.edited:
            return None
        return Unsaved("experiment", self.draft.get("name", ""), packed(self.draft.values))

    def experiment(self) -> Experiment:
        self._build()
        for section in self._sections:
            section.check()
        return self.draft.experiment()
