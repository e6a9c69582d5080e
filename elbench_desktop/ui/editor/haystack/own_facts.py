"""The user's library of facts to hide. An experiment keeps its own copy of those it uses."""

import asyncio
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QSizePolicy, QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.haystack import OwnNeedle
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import explained, form, replace_widgets, tick_box
from elbench_desktop.ui.dialogs import accepted, confirm
from elbench_desktop.ui.fields import Fields
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, say


async def _written(
    parent: QWidget, workspace: Workspace, old: OwnNeedle | None
) -> OwnNeedle | None:
    """The fact as the user saved it. One that is refused stays in the dialog, to be mended."""
    dialog = QDialog(parent.window())
    dialog.setWindowTitle(tr("A fact to hide"))
    dialog.setMinimumWidth(560)
    prompts = {
        "text": (tr("Sentence to hide"), tr("The school's tortoise is called Brindlewick.")),
        "question": (tr("Question"), tr("What is the school's tortoise called?")),
        "answer": (tr("Right answer"), tr("Brindlewick")),
        "name": (tr("Name (optional)"), ""),
    }
    boxes = {field: QLineEdit(getattr(old, field, "")) for field in prompts}
    problem = label()
    problem.hide()

    def typed() -> OwnNeedle:
        return OwnNeedle(**{field: box.text() for field, box in boxes.items()})

    async def keep() -> None:
        try:
            await asyncio.to_thread(workspace.needles.add, typed(), old)
        except UserError as error:
            say(problem, str(error), "problem")
        else:
            dialog.accept()

    save = button(tr("Save"), lambda: spawn(keep(), dialog), primary=True)
    save.setDefault(True)

    def follow() -> None:
        save.setEnabled(all(boxes[f].text().strip() for f in ("text", "question", "answer")))

    for field, box in boxes.items():
        box.setPlaceholderText(prompts[field][1])
        box.textChanged.connect(follow)
    follow()
    dialog.setLayout(
        column(
            label(tr("Make it up, so that no model can know or guess the answer."), "muted"),
            form(*((prompts[field][0], box) for field, box in boxes.items())),
            problem,
            row(STRETCH, button(tr("Cancel"), dialog.reject), save),
            spacing=14,
            margin=22,
        )
    )
    return typed() if await accepted(dialog) else None


class OwnFacts(QWidget):
    def __init__(self, workspace: Workspace, fields: Fields) -> None:
        super().__init__()
        self._workspace, self._fields = workspace, fields
        self._used = [OwnNeedle(**needle) for needle in fields.get("needles", ())]
        self._from_file = list(self._used)  # they stay on offer when unticked
        self._rows = panel(column(spacing=6))
        advice = label(
            tr("Ticked facts replace the made-up ones, in the first two tasks."), "muted"
        )
        add = button(tr("Add a fact…"), lambda: spawn(self._edit(None), self))
        self.setLayout(column(advice, self._rows, row(add, STRETCH)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        spawn(self._refresh(), self)

    async def _refresh(self) -> None:
        saved = await asyncio.to_thread(self._workspace.needles.all)
        needles = dict.fromkeys((*saved, *self._from_file, *self._used))
        replace_widgets(self._rows, map(self._row, needles))

    def _row(self, needle: OwnNeedle) -> QWidget:
        name = needle.name or needle.answer
        tick = tick_box(name, needle in self._used, partial(self._use, needle))
        tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        change = button(tr("Change"), lambda: spawn(self._edit(needle), self))
        change.setAccessibleName(tr("Change {name}", name=name))
        remove = button(tr("Remove"), lambda: spawn(self._remove(needle), self))
        remove.setAccessibleName(tr("Remove {name}", name=name))
        heading = row(tick, change, remove)
        heading.setStretch(0, 1)
        return panel(explained(panel(heading), needle.text))

    def _use(self, needle: OwnNeedle, used: bool) -> None:
        self._used = [other for other in self._used if other != needle] + [needle] * used
        self._fields.set(
            "needles", [n.model_dump(exclude_defaults=True) for n in self._used] or None
        )

    async def _edit(self, old: OwnNeedle | None) -> None:
        if not (new := await _written(self, self._workspace, old)):
            return
        used = old is None or old in self._used
        if old:
            self._forget(old)
        self._use(new, used)
        await self._refresh()

    async def _remove(self, needle: OwnNeedle) -> None:
        question = tr("Remove “{fact}”? Saved experiments keep their copy.", fact=needle.text)
        if await confirm(self, question, tr("Remove")):
            await asyncio.to_thread(self._workspace.needles.remove, needle)
            self._forget(needle)
            await self._refresh()

    def _forget(self, needle: OwnNeedle) -> None:
        self._from_file = [other for other in self._from_file if other != needle]
        self._use(needle, False)
