"""What the editors of questions, rubrics and scenarios have in common."""

import asyncio

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from elbench_desktop.app.drafts import Unsaved
from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import confirm
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button


class EditorDialog(QDialog):
    """It asks before closing on unsaved changes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent.window())
        self._saving: asyncio.Task[object] | None = None

    def unsaved(self) -> Unsaved | None:
        raise NotImplementedError

    async def _save(self) -> None:
        raise NotImplementedError

    def _save_button(self, text: str) -> QPushButton:
        def save() -> None:
            if not self._saving or self._saving.done():  # or a double click would save twice
                self._saving = spawn(self._save(), self)

        return button(text, save, primary=True)

    async def _may_discard(self) -> bool:
        question = tr("Your changes are not saved. Discard them?")
        return not self.unsaved() or await confirm(self, question, tr("Discard"))

    def reject(self) -> None:
        if self.unsaved():
            spawn(self._close(), self)
        else:
            super().reject()

    async def _close(self) -> None:
        if await self._may_discard():
            self.done(QDialog.DialogCode.Rejected)
