"""Asking for a teacher's own mark on an answer that she picked."""

import asyncio

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from elbench_desktop.app.judging.reviews import rubric_of
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.ui.controls import whole_number_box
from elbench_desktop.ui.dialogs import accepted, question_dialog
from elbench_desktop.ui.widgets import label


async def change_mark(
    parent: QWidget, workspace: Workspace, results: Results, attempt: Attempt
) -> bool:
    """Whether she saved one."""
    plan, grade = results.plan, results.outcomes[attempt].grade
    item, review = plan.items[attempt.position], results.reviews.get(attempt)
    box: QSpinBox | QComboBox
    if item.grader.kind == "rubric" and plan.parts[item.part].measure == "score":
        box = whole_number_box(0, 100, round(100 * (grade.score or 0)))
        box.selectAll()
        line = 100 * rubric_of(plan, attempt).pass_score
        title = tr("Your mark out of 100. It passes from {line:g}.", line=line)
    else:
        box = QComboBox()
        box.addItems([tr("Wrong"), tr("Right")])
        box.setCurrentIndex(int(not grade.passed))
        title = tr("Your mark")
    box.setAccessibleName(tr("Your mark"))
    note = QLineEdit(review.override.note if review and review.override else "")
    note.setAccessibleName(tr("Why"))
    effect = tr("Your mark counts in every score. The original is kept, and you can go back to it.")
    dialog, _ = question_dialog(
        parent,
        tr("Change the mark"),
        tr("Save my mark"),
        label(effect, "muted"),
        label(title, "strong"),
        box,
        label(tr("Why"), "strong"),
        note,
    )
    box.setFocus()
    if not await accepted(dialog):
        return False
    score = box.value() / 100 if isinstance(box, QSpinBox) else box.currentIndex()
    why = note.text()
    await asyncio.to_thread(
        lambda: workspace.reviewing(results.info.id).override(attempt, score, why)
    )
    return True
