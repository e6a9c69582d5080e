"""ELBench: what is installed, which modules, and how many questions."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import InstalledFile
from elbench_desktop.core.items import Module
from elbench_desktop.core.language import tr
from elbench_desktop.suites.elbench.registry import load_registry
from elbench_desktop.ui.dialogs import choose_file, choose_folder
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.editor.controls import form, number_box, replace_widgets, tick_box
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, say

FIRST_SAMPLE = 100


async def choose_benchmark(parent: QWidget, *, zipped: bool) -> Path | None:
    if zipped:
        return await choose_file(parent, tr("Choose ELBench's zip file"), tr("Zip files (*.zip)"))
    return await choose_folder(parent, tr("Choose the folder with ELBench's questions"))


def inventory_text(files: tuple[InstalledFile, ...]) -> str:
    present = [file for file in files if not file.part.missing]
    if not present:
        return tr("ELBench is not on this computer yet. Add the folder or zip file that holds it.")
    return tr(
        "Installed: {count} questions, in {present} of {total} files.",
        count=f"{sum(file.count for file in present):,}",
        present=len(present),
        total=len(files),
    )


def _survey(
    workspace: Workspace, named: Sequence[str]
) -> tuple[tuple[InstalledFile, ...], tuple[Module, ...], set[str]]:
    """What is installed, every module, and the ids of those named: a file may use other names."""
    registry = load_registry(workspace.home)
    try:
        chosen = {registry.files[key].module for key in registry.choose(named, ())}
    except InputError:  # the user is asked to tick them afresh
        chosen = set()
    return workspace.benchmark.inventory(), workspace.benchmark.modules(), chosen


class ElbenchCard(Card):
    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        super().__init__(workspace, entry or {"suite": "elbench", "max_samples": FIRST_SAMPLE})
        self._files: tuple[InstalledFile, ...] | None = None
        self._ticks: dict[str, QCheckBox] = {}
        self.status = label(tr("Looking for ELBench on this computer…"))
        self._modules = panel(column(spacing=4))
        sample = number_box(self.fields, "max_samples", 1, 1_000_000, default=tr("All"))
        only = self.fields.get("files")
        note = label()
        say(note, tr("Only these files: {files}", files=", ".join(only)) if only else "", "muted")
        self.lay_out(
            tr("The ELBench benchmark"),
            tr("Ready-made tests of knowledge, safety and teaching. Much of it is in Chinese."),
            column(
                self.status,
                row(
                    button(tr("Add a folder…"), lambda: spawn(self._add(zipped=False), self)),
                    button(tr("Add a zip file…"), lambda: spawn(self._add(zipped=True), self)),
                    STRETCH,
                ),
                self._modules,
                note,
                form((tr("Questions to ask"), sample)),
            ),
        )
        self.included.toggled.connect(lambda ticked: ticked and spawn(self._refresh(), self))

    async def _add(self, *, zipped: bool) -> None:
        if path := await choose_benchmark(self, zipped=zipped):
            say(self.status, tr("Copying the questions…"))
            try:
                await asyncio.to_thread(self.workspace.benchmark.add, path)
            finally:
                await self._refresh()

    async def _refresh(self) -> None:
        named = self.fields.get("modules", ())
        files, modules, chosen = await asyncio.to_thread(_survey, self.workspace, named)
        self._files = files
        say(self.status, inventory_text(files), "good" if self._installed() else "body")
        self._ticks = {}
        for module in modules:
            own = [file for file in files if file.part.module.id == module.id]
            if not own:
                continue
            count = sum(file.count for file in own)
            text = f"{module.title} ({count:,})"
            if any(file.part.missing for file in own):
                gap = tr("incomplete") if count else tr("not installed")
                text = f"{module.title} ({gap})"
            self._ticks[module.id] = tick_box(text, module.id in chosen, self._choose)
        replace_widgets(self._modules, self._ticks.values())
        self._modules.setVisible(self._installed())

    def _installed(self) -> bool:
        return any(not file.part.missing for file in self._files or ())

    def _ticked(self) -> list[str]:
        return [module for module, tick in self._ticks.items() if tick.isChecked()]

    def _choose(self, _: bool) -> None:
        ticked = self._ticked()
        self.fields.set("modules", None if len(ticked) == len(self._ticks) else ticked)

    def check_installed(self) -> None:
        if self._files is not None and not self._installed():
            raise InputError(tr("Add ELBench's folder or zip file first, or choose another test."))

    def check(self) -> None:
        if self._installed() and not self._ticked():
            raise InputError(tr("Tick at least one part of ELBench."))
