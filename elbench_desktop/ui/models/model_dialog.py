"""Changing one model, or entering one by its name."""

from collections.abc import Collection, Mapping
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import folded, form, text_area
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.fields import Fields, text_box
from elbench_desktop.ui.models.fields import read_model
from elbench_desktop.ui.models.model_settings import ModelSettings
from elbench_desktop.ui.status import Status
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, scrolling


async def edit_model(
    parent: QWidget, workspace: Workspace, values: Mapping[str, Any], taken: Collection[str]
) -> ModelSpec | None:
    """None if the user cancels. Nothing is saved here."""
    dialog = _ModelDialog(parent.window(), workspace, Fields(dict(values)), taken)
    return dialog.spec if await accepted(dialog) else None


class _ModelDialog(QDialog):
    spec: ModelSpec

    def __init__(
        self, parent: QWidget, workspace: Workspace, fields: Fields, taken: Collection[str]
    ) -> None:
        super().__init__(parent)
        self._workspace, self._fields, self._taken = workspace, fields, taken
        self._needs_address = bool(fields.get("base_url"))
        self.setWindowTitle(tr("Model settings"))
        self.resize(620, 560)
        example = tr("Such as: You tutor 12-year-olds. Give hints only.")
        instructions = text_area(4, tr("Instructions to the model"), example)
        instructions.setPlainText(fields.get("system_prompt", ""))
        instructions.textChanged.connect(
            lambda: fields.set("system_prompt", instructions.toPlainText().strip() or None)
        )
        rows = [
            (tr("Model"), text_box(fields, "model", tr("Exactly as its provider spells it"))),
            (tr("Name to show"), text_box(fields, "id", tr("The model's own name"))),
        ]
        if self._needs_address:
            rows.append((tr("Address"), text_box(fields, "base_url")))
        self._settings, self._status = ModelSettings(fields), Status()
        content = column(
            form(*rows),
            label(tr("Instructions to the model (optional)"), "strong"),
            label(tr("The model reads them before every question."), "muted"),
            instructions,
            folded(tr("Price, size and limits"), self._settings),
            STRETCH,
        )
        save = button(tr("Save"), lambda: self._status.do(self._save), primary=True)
        save.setDefault(True)
        test = button(tr("Test"), lambda: self._status.do(self._test))
        buttons = row(test, STRETCH, button(tr("Cancel"), self.reject), save)
        self.setLayout(column(scrolling(panel(content)), self._status, buttons, margin=20))

    def _read(self) -> ModelSpec:
        self._settings.check()
        # Without its address, the model would go to its provider's usual one.
        missing = {"base_url": ""} if self._needs_address else {}
        return read_model(missing | self._fields.values)

    async def _test(self) -> None:
        spec = self._read()
        self._status.say(tr("Asking {model} a short question…", model=spec.id))
        self._status.say(await self._workspace.accounts.test_model(spec), "good")

    async def _save(self) -> None:
        self.spec = self._read()
        if self.spec.id in self._taken:
            raise InputError(
                tr("Another model is called “{name}”. Enter a new name to show.", name=self.spec.id)
            )
        self.accept()
