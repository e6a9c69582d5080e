"""Ticking the models for one role, among the saved ones and the experiment's own."""

import asyncio
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import replace_widgets, tick_box
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.editor.outlook import whereabouts
from elbench_desktop.ui.models.model_dialog import edit_model
from elbench_desktop.ui.models.page import show_models_page
from elbench_desktop.ui.models.saved_pane import confirm_removal
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.pasting.adding import ask_for_product, product_title
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, card, column, label, panel, row


def chosen_models(draft: Draft, role: str) -> list[ModelSpec]:
    return [ModelSpec.model_validate(fields) for fields in draft.get(role, ())]


class ModelList(QWidget):
    """Edits the draft's field `role`. The `simulated` models are offered last."""

    listed = Signal()  # the saved models have been read

    def __init__(self, draft: Draft, role: str, simulated: Sequence[ModelSpec]) -> None:
        super().__init__()
        self._draft, self._role, self._simulated = draft, role, simulated
        self._own = {spec.id: spec for spec in self.chosen()}  # they stay on offer when unticked
        self.saved: tuple[ModelSpec, ...] = ()
        self._listed: object = None
        self._ticks: dict[str, QCheckBox] = {}
        self._rows = panel(column(spacing=6))
        add = button(tr("Add a model…"), lambda: spawn(self._add(), self))
        adding = column(row(add, STRETCH))
        if role == "models":
            product = button(f"{product_title()}…", lambda: spawn(self._add_product(), self))
            adding.addLayout(row(product, STRETCH))
        self.setLayout(column(adding, self._rows))
        draft.saved_models_changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        spawn(self.refresh(), self)

    def chosen(self) -> list[ModelSpec]:
        return chosen_models(self._draft, self._role)

    def choose(self, specs: Sequence[ModelSpec]) -> None:
        self._write(specs)
        self._show()

    def _write(self, specs: Sequence[ModelSpec]) -> None:
        self._draft.set(self._role, [spec.model_dump(exclude_unset=True) for spec in specs])

    async def refresh(self) -> None:
        self.saved = await asyncio.to_thread(self._draft.workspace.models.all)
        self._show()
        self.listed.emit()

    def _offered(self) -> dict[str, ModelSpec]:
        specs = (*self._simulated, *self.saved, *self._own.values(), *self.chosen())
        return {spec.id: spec for spec in specs if self._may_play(spec)}

    def _may_play(self, spec: ModelSpec) -> bool:
        return self._role == "models" or not spec.pasted

    def _show(self) -> None:
        ticked = {spec.id for spec in self.chosen()}
        specs = sorted(self._offered().values(), key=lambda spec: spec.simulated)
        if self._listed != (specs, self.saved):  # rebuilding would take the keyboard's focus
            self._listed = (specs, self.saved)
            self._ticks = {}
            replace_widgets(self._rows, [self._row(spec) for spec in specs])
        for name, tick in self._ticks.items():
            with QSignalBlocker(tick):
                tick.setChecked(name in ticked)

    def _row(self, spec: ModelSpec) -> QWidget:
        tick = self._ticks[spec.id] = tick_box(spec.id, False, lambda on: self._tick(spec, on))
        tick.setProperty("look", "strong")
        tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        where = label(whereabouts(spec), "muted")
        where.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row()
        layout.addLayout(column(tick, where, spacing=0), 1)
        if not (spec.simulated or spec.pasted):
            change = button(tr("Change…"), lambda: spawn(self._edit(spec), self))
            change.setAccessibleName(tr("Change {model}", model=spec.id))
            layout.addWidget(change)
        if any(saved.id == spec.id for saved in self.saved):
            remove = button(tr("Remove"), lambda: spawn(self._remove(spec), self))
            remove.setAccessibleName(tr("Remove {model}", model=spec.id))
            layout.addWidget(remove)
        frame = card(layout)
        layout.setContentsMargins(14, 8, 10, 8)
        return frame

    def _others(self, spec: ModelSpec) -> list[ModelSpec]:
        return [other for other in self.chosen() if other.id != spec.id]

    def _tick(self, spec: ModelSpec, ticked: bool) -> None:
        self._write([*self._others(spec), spec] if ticked else self._others(spec))

    async def _add(self) -> None:
        await show_models_page(self, self._shelf(), to_add=True)

    async def _add_product(self) -> None:
        if product := await ask_for_product(self, self._offered().keys()):
            await self._shelf().add([product])

    def _shelf(self) -> Shelf:
        own = self._offered().keys() - {spec.id for spec in self.saved}
        shelf = Shelf(self._draft.workspace, own)
        shelf.changed.connect(self._follow)
        return shelf

    def _follow(self, old: ModelSpec | None, new: ModelSpec | None) -> None:
        """A new model is ticked. A changed one keeps its place, and a removed one leaves it."""
        if old is None and new:
            self._tick(new, self._may_play(new))
        elif old and self._offered().get(old.id, old) == old:
            if self._own.pop(old.id, None) and new:
                self._own[new.id] = new
            if old in self.chosen():
                replaced = (new if spec == old else spec for spec in self.chosen())
                self._write([spec for spec in replaced if spec])
        self._draft.saved_models_changed.emit()

    async def _edit(self, old: ModelSpec) -> None:
        await self.refresh()
        taken, values = self._offered().keys() - {old.id}, old.model_dump(exclude_unset=True)
        if new := await edit_model(self, self._draft.workspace, values, taken):
            # A file's model may share its name with a saved one, which must stay as it is.
            if old in self.saved:
                await self._shelf().replace(old, new)
            else:
                self._follow(old, new)

    async def _remove(self, spec: ModelSpec) -> None:
        if await confirm_removal(self, spec):
            await self._shelf().replace(spec, None)
