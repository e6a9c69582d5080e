"""Adding a model by its address, or changing one."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QSizePolicy, QWidget

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.ui.dialogs import show_error
from elbench_desktop.ui.editor.controls import folded, form, text_box
from elbench_desktop.ui.editor.draft import Fields
from elbench_desktop.ui.editor.model_settings import ModelSettings
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, say, scrolling

LOCAL_SERVERS = {
    "Ollama": "http://127.0.0.1:11434/v1",
    "LM Studio": "http://127.0.0.1:1234/v1",
    "llama.cpp": "http://127.0.0.1:8080/v1",
}


class ModelDialog(QDialog):
    """Once it is accepted, `spec` holds the model and its key is saved."""

    spec: ModelSpec

    def __init__(
        self, parent: QWidget, workspace: Workspace, old: ModelSpec | None, taken: Collection[str]
    ) -> None:
        super().__init__(parent)
        self._workspace, self._taken = workspace, taken
        self._errand: asyncio.Task[object] | None = None
        self._fields = Fields(
            old.model_dump(exclude_unset=True) if old else {"provider": "openai_compatible"}
        )
        self.setWindowTitle(tr("Change a model") if old else tr("Add a model"))
        self.resize(620, 520)
        servers = [
            button(name, partial(self._use_server, address))
            for name, address in LOCAL_SERVERS.items()
        ]
        self.address = text_box(self._fields, "base_url", "https://…/v1")
        self.key = QLineEdit()
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.key.setPlaceholderText(tr("Leave empty if it needs none, or if it is saved already"))
        self.model = QComboBox()
        self.model.setEditable(True)
        self.model.setAccessibleName(tr("Model"))
        self.model.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.model.setEditText(self._fields.get("model", ""))
        self.model.editTextChanged.connect(lambda text: self._fields.set("model", text.strip()))
        find = button(tr("Find models"), lambda: self._do(self._find))
        self._settings = ModelSettings(self._fields)
        self.status = label()
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        content = column(
            row(label(tr("On this computer:"), wrap=False), *servers, STRETCH),
            label(tr("Or enter the address and key that your AI provider gave you."), "muted"),
            form(
                (tr("Address"), self.address),
                (tr("Key"), self.key),
                (tr("Model"), panel(row(self.model, find))),
                (tr("Name to show"), text_box(self._fields, "id", tr("The model's own name"))),
            ),
            folded(tr("Price and advanced settings"), self._settings),
            STRETCH,
            spacing=12,
        )
        save = button(tr("Save"), lambda: self._do(self._save), primary=True)
        save.setDefault(True)
        test = button(tr("Test"), lambda: self._do(self._test))
        buttons = row(test, STRETCH, button(tr("Cancel"), self.reject), save)
        self.setLayout(column(scrolling(panel(content)), self.status, buttons, margin=20))

    def _do(self, errand: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """A new errand replaces the last, so that a slow server never has the last word."""

        last = self._errand

        async def attempt() -> None:
            if last and last.cancel():
                await asyncio.wait([last])
            try:
                await errand()
            except UserError as error:
                say(self.status, str(error), "problem")

        self._errand = spawn(attempt(), self)

    def _use_server(self, address: str) -> None:
        self.address.setText(address)
        self.key.clear()  # it was meant for another address
        self.model.clear()
        self._do(self._find)

    def _read(self, **overrides: object) -> ModelSpec:
        values = self._fields.values | overrides
        if not values.get("base_url") and values["provider"] == "openai_compatible":
            raise InputError(tr("Enter the model's address, or click the program that runs it."))
        if not values.get("model"):
            raise InputError(tr("Click Find models and choose one, or type the model's name."))
        return parse_experiment({"models": [values], "tests": [{"haystack": {}}]}).models[0]

    async def _find(self) -> None:
        address = self._read(model="any").base_url or ""
        say(self.status, tr("Asking for the list of models…"), "muted")
        names = await self._workspace.list_remote_models(address, self.key.text().strip() or None)
        if not names:
            raise InputError(tr("The server answers, but has no models. Load one into it first."))
        typed = self.model.currentText()
        self.model.clear()
        self.model.addItems(names)
        if typed in names:
            self.model.setCurrentIndex(names.index(typed))
        found = tr_count("Found {count} model.", "Found {count} models. Choose one.", len(names))
        say(self.status, found, "good")

    async def _test(self) -> None:
        spec = self._read()
        say(self.status, tr("Asking the model a short question…"), "muted")
        async with self._trying_key(spec.base_url):
            say(self.status, await self._workspace.test_model(spec), "good")

    @asynccontextmanager
    async def _trying_key(self, address: str | None) -> AsyncIterator[None]:
        """Until Save, a typed key must not replace the one that is saved."""
        keys, typed = self._workspace.keys, self.key.text().strip()
        if not (address and typed):
            yield
            return
        saved = await asyncio.to_thread(keys.saved, address)
        try:
            await asyncio.to_thread(keys.save, address, typed)
            yield
        finally:
            restore = partial(keys.save, address, saved) if saved else partial(keys.forget, address)
            await asyncio.shield(asyncio.to_thread(restore))

    async def _save(self) -> None:
        self._settings.check()
        spec = self._read()
        if spec.id in self._taken:
            raise InputError(
                tr("Another model is called “{name}”. Enter a new name to show.", name=spec.id)
            )
        key = self.key.text().strip()
        if (
            key
            and spec.base_url
            and not await asyncio.to_thread(self._workspace.keys.save, spec.base_url, key)
        ):
            await show_error(
                self,
                tr(
                    "This computer has no safe place for keys, so the key is kept only until you "
                    "close the app. Next time, enter it again under Change."
                ),
            )
        self.spec = spec
        self.accept()
