"""The models that the user has added."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.ui.controls import replace_widgets
from elbench_desktop.ui.dialogs import confirm
from elbench_desktop.ui.editor.outlook import whereabouts
from elbench_desktop.ui.models.model_dialog import edit_model
from elbench_desktop.ui.models.pane import Pane
from elbench_desktop.ui.models.shelf import Shelf, free_name
from elbench_desktop.ui.models.words import details
from elbench_desktop.ui.widgets import (
    STRETCH,
    button,
    card,
    column,
    hint,
    label,
    panel,
    row,
    scrolling,
)


class SavedPane(Pane):
    key_wanted = Signal(ModelSpec)

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._rows = panel(column(spacing=6))
        advice = tr("To compare two sets of instructions, copy a model and give the copy its own.")
        self._advice = label(advice, "muted")
        rows = scrolling(panel(column(self._rows, STRETCH)))
        self.setLayout(column(label(tr("Your models"), "heading"), self._advice, self.status, rows))

    async def enter(self) -> None:
        rows = [self._row(*entry) for entry in await asyncio.to_thread(self._read)]
        nothing = tr("No models yet. Choose on the left where yours come from.")
        replace_widgets(self._rows, rows or [hint(nothing)])
        self._advice.setVisible(bool(rows))

    def _read(self) -> list[tuple[ModelSpec, str, bool]]:
        """Each model, a line about it, and whether its key is missing."""
        vendors, entries = self.accounts.vendors(), []
        shown = {spec.id: spec for spec in self.accounts.saved_models()}
        for spec in self.shelf.workspace.models.all():
            if spec.pasted:
                entries.append((spec, whereabouts(spec), False))
                continue
            vendor = vendors.get(spec.provider)
            place = tr_title(vendor.title) if vendor and not spec.base_url else whereabouts(spec)
            needs_key = bool(vendor and vendor.needs_key and not spec.api_key_env)
            keyless = needs_key and not self.accounts.has_key(spec.provider, spec.base_url)
            entries.append((spec, f"{place}  ·  {details(shown.get(spec.id, spec))}", keyless))
        return entries

    def _row(self, spec: ModelSpec, facts: str, keyless: bool) -> QWidget:
        def action(
            text: str, name: str, errand: Callable[[ModelSpec], Awaitable[None]]
        ) -> QPushButton:
            made = button(text, lambda: self.status.do(lambda: errand(spec)))
            made.setAccessibleName(name)
            return made

        name = label(spec.id, "strong")
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row()
        if not spec.pasted:
            top = row(
                action(tr("Test"), tr("Test {model}", model=spec.id), self._test),
                action(tr("Change…"), tr("Change {model}", model=spec.id), self._change),
                action(tr("Copy…"), tr("Copy {model}", model=spec.id), self._copy),
            )
        top.addWidget(action(tr("Remove"), tr("Remove {model}", model=spec.id), self._remove))
        top.insertWidget(0, name, 1)
        layout = column(top, label(facts, "muted"), spacing=4)
        if keyless:
            enter = button(tr("Enter its key…"), lambda: self.key_wanted.emit(spec))
            layout.addLayout(
                row(label(tr("It needs a key."), "problem", wrap=False), enter, STRETCH)
            )
        return card(layout)

    async def _test(self, spec: ModelSpec) -> None:
        self.status.say(tr("Asking {model} a short question…", model=spec.id))
        self.status.say(await self.accounts.test_model(spec), "good")

    async def _change(self, spec: ModelSpec) -> None:
        await self._edit(spec, spec, await self.shelf.taken() - {spec.id})

    async def _copy(self, spec: ModelSpec) -> None:
        taken = await self.shelf.taken()
        await self._edit(None, spec.model_copy(update={"id": free_name(spec.id, taken)}), taken)

    async def _edit(self, old: ModelSpec | None, start: ModelSpec, taken: set[str]) -> None:
        self.status.say("")
        values = start.model_dump(exclude_unset=True)
        if new := await edit_model(self, self.shelf.workspace, values, taken):
            await self.shelf.replace(old, new)
            await self.enter()

    async def _remove(self, spec: ModelSpec) -> None:
        if await confirm_removal(self, spec):
            await self.shelf.replace(spec, None)
            self.status.say(tr("Removed {model}.", model=spec.id))
            await self.enter()
            await self._offer_to_forget_key(spec)

    async def _offer_to_forget_key(self, removed: ModelSpec) -> None:
        if not await asyncio.to_thread(self.accounts.key_is_unused, removed):
            return
        where = removed.provider, removed.base_url
        address = await asyncio.to_thread(self.accounts.address, *where)
        question = tr("No other model uses the key for {address}. Forget it?", address=address)
        if await confirm(self, question, tr("Forget key")):
            await asyncio.to_thread(self.accounts.forget_key, *where)
            self.status.say(tr("The key is forgotten."))


async def confirm_removal(parent: QWidget, spec: ModelSpec) -> bool:
    question = tr("Remove {model} from your saved models? Its results stay.", model=spec.id)
    return await confirm(parent, question, tr("Remove"))
