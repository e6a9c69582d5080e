"""The saved models, for every part of the page that changes them."""

import asyncio
from collections.abc import Collection, Sequence

from PySide6.QtCore import QObject, Signal

from elbench_desktop.app.names import numbered
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.experiment import ModelSpec


def free_name(name: str, taken: Collection[str]) -> str:
    return next(each for each in numbered(name) if each not in taken)


class Shelf(QObject):
    """`reserved` are names in use outside it, such as those of an experiment's own models."""

    changed = Signal(object, object)  # the model before and after; None where there is none
    filled = Signal(int)  # so many models have just been added
    warned = Signal(str)  # about where a key is kept; empty when all is well

    def __init__(self, workspace: Workspace, reserved: Collection[str] = ()) -> None:
        super().__init__()
        self.workspace, self._reserved = workspace, set(reserved)
        self._writing = asyncio.Lock()

    async def all(self) -> tuple[ModelSpec, ...]:
        return await asyncio.to_thread(self.workspace.models.all)

    async def taken(self) -> set[str]:
        return self._reserved | {spec.id for spec in await self.all()}

    async def add(self, specs: Sequence[ModelSpec]) -> None:
        """A model that is there already is kept, and another of the same name is not replaced."""
        for spec in specs:
            same = [saved for saved in await self.all() if _identity(saved) == _identity(spec)]
            if same:
                self.changed.emit(None, same[0])
            else:
                name = free_name(spec.id, await self.taken())
                await self.replace(None, spec.model_copy(update={"id": name}))
        self.filled.emit(len(specs))

    async def replace(self, old: ModelSpec | None, new: ModelSpec | None) -> None:
        # Closing the page must not leave a change saved but unannounced.
        await asyncio.shield(self._replace(old, new))

    async def _replace(self, old: ModelSpec | None, new: ModelSpec | None) -> None:
        models = self.workspace.models
        async with self._writing:
            if new:
                await asyncio.to_thread(models.add, new)
            if old and (new is None or new.id != old.id):
                await asyncio.to_thread(models.remove, old.id)
        self.changed.emit(old, new)


def _identity(spec: ModelSpec) -> tuple[str | None, ...]:
    return spec.provider, spec.base_url, spec.model, spec.system_prompt
