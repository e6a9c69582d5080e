"""Picking a rubric from a list, with the editor one click away."""

import asyncio
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.ui.controls import drop_down
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button, row


class RubricChooser(QWidget):
    """`chosen` is a name or a file, or None for the entry worded `default`."""

    changed = Signal(object)

    def __init__(self, workspace: Workspace, chosen: str | Path | None, default: str) -> None:
        super().__init__()
        self._workspace, self.chosen, self._default = workspace, chosen, default
        self._names: list[str | Path | None] = []
        self._box = drop_down(tr("Rubric"))
        self._box.currentIndexChanged.connect(lambda index: self._choose(self._names[index]))
        layout = row(self._box, button(tr("Edit rubrics…"), lambda: spawn(self._edit(), self)))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.refresh()

    def _choose(self, name: str | Path | None) -> None:
        self.chosen = name
        self.changed.emit(name)

    async def _list(self) -> None:
        shelf = self._workspace.rubrics
        own, templates = await asyncio.to_thread(lambda: (shelf.all(), shelf.templates()))
        titles: dict[str | Path | None, str] = {None: self._default}
        titles |= {one.name: one.title for one in own}
        titles |= {
            one.name: tr("Template: {title}", title=tr_title(one.title)) for one in templates
        }
        if self.chosen:
            titles.setdefault(self.chosen, Path(self.chosen).name)
        self._names = list(titles)
        with QSignalBlocker(self._box):
            self._box.clear()
            self._box.addItems(list(titles.values()))
            self._box.setCurrentIndex(self._names.index(self.chosen))

    async def _edit(self) -> None:
        from elbench_desktop.ui.rubrics.editor import show_rubrics

        if saved := await show_rubrics(self, self._workspace, self.chosen):
            self._choose(saved)
        await self._list()

    def refresh(self) -> None:
        spawn(self._list(), self)
