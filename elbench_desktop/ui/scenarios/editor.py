"""The dialog in which one tutoring scenario is written."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from elbench_desktop.app.drafts import Unsaved
from elbench_desktop.app.scenarios import SavedScenarios
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.suites.scenarios.tutoring import (
    FEWEST_TUTOR_TURNS,
    MOST_TUTOR_TURNS,
    Problem,
    Pupil,
    Tutoring,
    faults,
)
from elbench_desktop.ui.controls import text_area, whole_number_box
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.editor_dialog import EditorDialog
from elbench_desktop.ui.rubrics.form import RubricForm
from elbench_desktop.ui.scenarios.entries import Box, EntryList, titled
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, say, scrolling

_TAB_OF = {"pupils": 1, "problems": 2, "rubric": 3}


def dialogues_text(count: int) -> str:
    return tr_count("{count} dialogue for each model.", "{count} dialogues for each model.", count)


async def edit_scenario(
    parent: QWidget, saved: SavedScenarios, tutoring: Tutoring | None, path: Path | None = None
) -> Path | None:
    """Where it was saved, unless she gave up. A new one begins as the example."""
    editor = ScenarioEditor(parent, saved, tutoring or await asyncio.to_thread(saved.example), path)
    if not tutoring:
        say(editor.note, tr("This is a model-written example. Change any part of it."), "muted")
    return editor.path if await accepted(editor) else None


def _pupil_list(tutoring: Tutoring) -> EntryList[Pupil]:
    boxes = (
        Box("name", tr("Kind of pupil"), tr("A word or two, to label the results."), 1),
        Box(
            "description",
            tr("How this pupil behaves"),
            tr("Another model plays the pupil; the tutor never reads this. Use no real child."),
            8,
        ),
    )
    return EntryList(tutoring.pupils, Pupil(), boxes, tr("Pupils"), tr("Add a pupil"))


def _problem_list(tutoring: Tutoring) -> EntryList[Problem]:
    boxes = (
        Box("question", tr("The pupil's question"), tr("It opens the lesson, word for word."), 4),
        Box(
            "mistake",
            tr("The pupil's wrong idea"),
            tr("Optional. The tutor never reads this, and has to find it out."),
            3,
        ),
        Box("goal", tr("Where the lesson should get to"), tr("Optional. For the judge alone."), 3),
    )
    return EntryList(tutoring.problems, Problem(), boxes, tr("Problems"), tr("Add a problem"))


class ScenarioEditor(EditorDialog):
    def __init__(
        self,
        parent: QWidget,
        saved: SavedScenarios,
        tutoring: Tutoring,
        path: Path | None,
        *,
        is_draft: bool = False,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Tutoring scenario"))
        self.resize(900, 640)
        self._saved, self.path = saved, path
        self._tabs = QTabWidget()
        self._add_tab(tr("Tutor"), self._tutor_page(tutoring))
        self._pupils, self._problems = _pupil_list(tutoring), _problem_list(tutoring)
        self._add_tab(tr("Pupils"), self._pupils)
        self._add_tab(tr("Problems"), self._problems)
        self._rubric = RubricForm(tutoring.rubric)
        self._add_tab(tr("Marking"), self._rubric)
        self.note, self._count = label(), label(wrap=False)
        self.note.hide()
        cancel = button(tr("Cancel"), self.reject)
        save = self._save_button(tr("Save"))
        heading = label(tr("Tutoring scenario"), "heading")
        buttons = row(self._count, STRETCH, cancel, save)
        self.setLayout(column(heading, self._tabs, self.note, buttons, spacing=10, margin=18))
        self._pupils.changed.connect(self._show_count)
        self._problems.changed.connect(self._show_count)
        self._show_count()
        self._untouched = None if is_draft else self.draft()
        self._title.setFocus()

    def _add_tab(self, title: str, page: QWidget) -> None:
        self._tabs.addTab(scrolling(panel(column(page, margin=12))), title)

    def _tutor_page(self, tutoring: Tutoring) -> QWidget:
        self._title = QLineEdit(tutoring.title)
        self._instructions = text_area(7)
        self._instructions.setPlainText(tutoring.instructions)
        self._turns = whole_number_box(FEWEST_TUTOR_TURNS, MOST_TUTOR_TURNS, tutoring.tutor_turns)
        self._turns.setMaximumWidth(130)
        self._closing = text_area(2)
        self._closing.setPlainText("\n".join(tutoring.closing_words))
        name = titled(tr("Name of the scenario"), tr("Shown with the results."), self._title)
        advice = tr(
            "Every tested model gets these. To compare two wordings, add the same model twice "
            "under Models and keys, each with instructions of its own, which come before these."
        )
        instructions = titled(tr("The tutor's instructions"), advice, self._instructions)
        advice = tr("The lesson ends here at the latest. More turns cost more.")
        turns = titled(tr("Most turns for the tutor"), advice, self._turns)
        advice = tr("One phrase on each line. Any ends the lesson; the tutor is told the first.")
        closing = titled(tr("Closing words"), advice, self._closing)
        ending = row(spacing=16)
        ending.addLayout(column(turns, STRETCH), 1)
        ending.addLayout(column(closing, STRETCH), 1)
        return panel(column(name, instructions, ending, STRETCH, spacing=12))

    def draft(self) -> Tutoring:
        closing = map(str.strip, self._closing.toPlainText().splitlines())
        return Tutoring(
            title=self._title.text().strip(),
            instructions=self._instructions.toPlainText().strip(),
            tutor_turns=self._turns.value(),
            closing_words=tuple(filter(None, closing)),
            pupils=self._pupils.entries(),
            problems=self._problems.entries(),
            rubric=self._rubric.draft(),
        )

    def _show_count(self) -> None:
        count = len(self._pupils.entries()) * len(self._problems.entries())
        self._count.setText(f"{tr('Every pupil brings every problem.')} {dialogues_text(count)}")

    async def _save(self) -> None:
        draft = self.draft()
        try:
            self.path = await asyncio.to_thread(self._saved.save, draft, self.path)
        except InputError as error:
            field, _ = next(faults(draft), ("title", ""))
            self._tabs.setCurrentIndex(_TAB_OF.get(field, 0))
            say(self.note, str(error), "problem")
        else:
            self.accept()

    def unsaved(self) -> Unsaved | None:
        if (draft := self.draft()) == self._untouched:
            return None
        return Unsaved("scenario", draft.title, draft, str(self.path or ""))
