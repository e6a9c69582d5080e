"""A long document: which text, at which lengths, and where the fact is hidden."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import choose_file
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.editor.controls import form, number_box, path_box, show_path, tick_box
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row

_LENGTHS = (500, 1000, 2000, 4000, 8000, 16000, 32000, 64000, 128000)
_DEPTHS = (0, 0.25, 0.5, 0.75, 1)
_TICKS_IN_A_ROW = 3
_FIRST_FACTS = 3  # one fact alone may be unusually easy or hard


class HaystackCard(Card):
    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        super().__init__(workspace, entry.get("haystack", {"trials_per_cell": _FIRST_FACTS}))
        self._file = path_box(tr("Text that the app makes up"), tr("Document"))
        self._forget = button(tr("Use made-up text"), lambda: self._use(None))
        self._show_source()
        default = Haystack.model_fields["trials_per_cell"].default
        facts = number_box(self.fields, "trials_per_cell", 1, 100, default=default)
        self.lay_out(
            tr("A long document"),
            tr("Hides a fact in a long text, to see where a model stops finding it."),
            column(
                self._file,
                row(
                    button(tr("Choose a text…"), lambda: spawn(self._pick(), self)),
                    self._forget,
                    STRETCH,
                ),
                label(tr("Lengths, in tokens (1,000 are about 750 English words)")),
                self._ticks("context_lengths", _LENGTHS, lambda tokens: f"{tokens:,}"),
                label(tr("How far into the text the fact is hidden")),
                self._ticks("depth_percents", _DEPTHS, lambda depth: f"{depth * 100:g}%"),
                form((tr("Different facts to hide"), facts)),
            ),
        )

    def _ticks(
        self, name: str, offered: Sequence[float], spell: Callable[[float], str]
    ) -> QGridLayout:
        chosen = self.fields.get(name, Haystack.model_fields[name].default)
        ticks: dict[float, QCheckBox] = {}

        def choose(_: bool) -> None:
            self.fields.set(name, [value for value, tick in ticks.items() if tick.isChecked()])

        grid = QGridLayout()
        grid.setSpacing(4)
        for place, value in enumerate(sorted({*offered, *chosen})):
            ticks[value] = tick_box(spell(value), value in chosen, choose)
            grid.addWidget(ticks[value], *divmod(place, _TICKS_IN_A_ROW))
        for place in range(_TICKS_IN_A_ROW):
            grid.setColumnMinimumWidth(place, 90)
        grid.setColumnStretch(_TICKS_IN_A_ROW, 1)
        return grid

    async def _pick(self) -> None:
        kinds = tr("Text files (*.txt *.md);;All files (*)")
        if path := await choose_file(self, tr("Choose your textbook or other long text"), kinds):
            self._use(path)

    def _use(self, path: Path | None) -> None:
        self.fields.set("source", path)
        self._show_source()

    def _show_source(self) -> None:
        source = self.fields.get("source")
        show_path(self._file, source)
        self._forget.setEnabled(source is not None)

    def entry(self) -> dict[str, Any]:
        return {"haystack": super().entry()}

    def check(self) -> None:
        if [] in (self.fields.get("context_lengths"), self.fields.get("depth_percents")):
            raise InputError(tr("Tick at least one length and one place to hide the fact."))
