"""The short way from a question to a running experiment."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from elbench_desktop.app.drafts import Unsaved, packed
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.drops import accept_drops
from elbench_desktop.ui.editor.advanced_section import AdvancedSection
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.judge_section import JudgeSection
from elbench_desktop.ui.editor.models_section import ModelsSection
from elbench_desktop.ui.editor.name_section import NameSection
from elbench_desktop.ui.editor.review_section import ReviewSection
from elbench_desktop.ui.editor.tests_section import TestsSection
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import (
    STRETCH,
    button,
    column,
    label,
    panel,
    row,
    say,
    scaled,
    scrolling,
)


@dataclass(frozen=True)
class Step:
    title: str
    sections: tuple[Section, ...]


class Wizard(QDialog):
    """The given steps, then the review. A `blank` one holds nothing of the user's yet."""

    def __init__(
        self, parent: QWidget, draft: Draft, steps: Sequence[Step] = (), *, blank: bool = False
    ) -> None:
        super().__init__(parent)
        self.draft = draft
        self._blank = blank
        self._suggested: object = None  # the settings once the first step has filled itself in
        self._review = ReviewSection(draft)
        self._steps = [*steps, Step(tr("Budget and review"), (NameSection(draft), self._review))]
        self._entering: asyncio.Task[object] | None = None
        self.setWindowTitle(tr("New experiment") if steps else tr("Run the experiment"))
        self.resize(840 if steps else 640, 640)
        self.title = label(look="title")
        self._pages = QStackedWidget()
        for step in self._steps:
            sections = column(*step.sections, STRETCH, spacing=12)
            sections.setContentsMargins(0, 0, 8, 0)  # clear of the scroll bar
            self._pages.addWidget(scrolling(panel(sections)))
        self._trail = [label(wrap=False) for _ in self._steps]
        trail = panel(column(*self._trail, STRETCH, spacing=16))
        trail.setContentsMargins(0, 12, 0, 0)
        trail.setFixedWidth(scaled(180))
        self.problem = label()
        self._back = button(tr("Back"), lambda: self._go(self._pages.currentIndex() - 1))
        self._next = button("", self._advance, primary=True)
        self._next.setDefault(True)
        buttons = row(button(tr("Cancel"), self.reject), STRETCH, self._back, self._next)
        page = column(self.title, self._pages, self.problem, spacing=12)
        self.setLayout(column(row(trail, page), buttons, spacing=14, margin=22))
        trail.setVisible(bool(steps))
        self._go(0)
        draft.changed.connect(self._forget_problem)

    async def approved_plan(self) -> Plan | None:
        return await self._review.approve() if await accepted(self) else None

    def unsaved(self) -> Unsaved | None:
        if len(self._steps) == 1:  # a review alone: its settings are kept where they came from
            return None
        settings = packed(self.draft.values)
        if self._blank and self._suggested in (None, settings):
            return None
        return Unsaved("wizard", self.draft.get("name", ""), settings)

    def _go(self, index: int) -> None:
        onward = index + (-1 if index < self._pages.currentIndex() else 1)
        self._blank = self._blank and index == 0
        self._pages.setCurrentIndex(index)
        self.title.setText(self._steps[index].title)
        for place, (mark, step) in enumerate(zip(self._trail, self._steps, strict=True)):
            say(mark, f"{place + 1}   {step.title}", "strong" if place == index else "muted")
        say(self.problem, "")
        self._back.setVisible(index > 0)
        self._next.setText(tr("Start") if self._on_last_step() else tr("Next"))
        self._next.setEnabled(False)
        if self._entering:
            self._entering.cancel()
        self._entering = spawn(self._enter(self._steps[index], onward), self)

    async def _enter(self, step: Step, onward: int) -> None:
        try:
            for section in step.sections:
                await section.enter()
        except UserError as error:
            say(self.problem, str(error), "problem")
            return
        finally:
            self._suggested = packed(self.draft.values)
        if all(section.has_nothing_to_ask() for section in step.sections):
            self._entering = None  # or going on would cancel this very task
            self._go(onward)
        else:
            self._next.setEnabled(True)
            self._next.setFocus()

    def _forget_problem(self) -> None:
        if self._next.isEnabled():
            say(self.problem, "")

    def _on_last_step(self) -> bool:
        return self._pages.currentIndex() == len(self._steps) - 1

    def _advance(self) -> None:
        index = self._pages.currentIndex()
        try:
            for section in self._steps[index].sections:
                section.check_ready()
        except UserError as error:
            say(self.problem, str(error), "problem")
            return
        if self._on_last_step():
            self.accept()
        else:
            self._go(index + 1)


def new_experiment_wizard(
    parent: QWidget, draft: Draft, first_test: str, document: Path | None = None
) -> Wizard:
    names = {"questions": tr("My questions"), "haystack": tr("My textbook")}
    draft.set("name", document.stem if document else names.get(first_test, tr("Model comparison")))
    draft.set("stop_when_clear", True)
    tests = TestsSection(draft, on_top=first_test)
    tests.include(first_test)
    if document and first_test == "scenario":
        tests.use_scenario(document)
        draft.set("name", tr("My tutoring scenario"))
    elif document and first_test == "questions":
        tests.use_questions(document)
    elif document:
        tests.use_document(document)
    if first_test == "questions":
        accept_drops(tests, tests.import_questions)
    if first_test == "haystack":
        accept_drops(tests, tests.use_document)
    return wizard_for(parent, draft, tests, blank=document is None)


def wizard_for(
    parent: QWidget, draft: Draft, tests: TestsSection | None = None, *, blank: bool = False
) -> Wizard:
    steps = (
        Step(tr("What to test"), (tests or TestsSection(draft), AdvancedSection(draft))),
        Step(tr("Which models"), (ModelsSection(draft),)),
        Step(tr("Who marks"), (JudgeSection(draft),)),
    )
    return Wizard(parent, draft, steps, blank=blank)
