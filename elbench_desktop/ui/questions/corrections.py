"""How a file was read, with controls to correct each guess."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from elbench_desktop.core.inventory import Ambiguity, Hints, Reading, SheetReading
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, replace_widgets
from elbench_desktop.ui.questions.words import column_roles, encodings
from elbench_desktop.ui.widgets import column, label, panel

_HEADING_ROWS_OFFERED = 30
_HEADING_CHARACTERS = 40


class Corrections(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hints = Hints()
        self.doubts = panel(column())  # shown apart, where they cannot be missed
        self._asked: dict[str, Ambiguity] = {}  # kept once answered, so that she can change it
        self._boxes: dict[str, QComboBox] = {}
        self.setLayout(column())

    def show_reading(self, reading: Reading) -> None:
        focused = next((name for name, box in self._boxes.items() if box.hasFocus()), "")
        self._boxes = {}
        self._asked = {hint: d for hint, d in self._asked.items() if getattr(self.hints, hint)}
        self._asked |= {doubt.hint: doubt for doubt in reading.ambiguities}
        replace_widgets(self.doubts, [self._doubt(doubt) for doubt in self._asked.values()])
        self.doubts.setVisible(bool(self._asked))
        guesses = []
        if reading.encoding:
            title, choose = tr("Encoding, if letters look wrong"), partial(self._set, "encoding")
            guesses.append(self._choice(title, encodings(), reading.encoding, choose))
        for sheet in reading.sheets:
            guesses += self._sheet(sheet)
        replace_widgets(self, guesses)
        if focused in self._boxes:
            self._boxes[focused].setFocus()

    def _doubt(self, doubt: Ambiguity) -> QWidget:
        chosen, choose = getattr(self.hints, doubt.hint), partial(self._set, doubt.hint)
        return self._choice(doubt.question, doubt.answers, chosen, choose)

    def _sheet(self, sheet: SheetReading) -> list[QWidget]:
        rows = range(1, max(_HEADING_ROWS_OFFERED, sheet.heading_row) + 1)
        titles = {0: tr("There are none")} | {n: tr("Row {number}", number=n) for n in rows}
        heading = partial(self._set_entry, "heading_row", sheet.name)
        parts: list[QWidget] = []
        if sheet.name:
            parts.append(label(tr("Sheet “{name}”", name=sheet.name), "strong"))
        parts.append(self._choice(tr("The headings are in"), titles, sheet.heading_row, heading))
        for guess in sheet.columns:
            title = tr("Column {letter}", letter=guess.letter)
            if guess.heading:
                title += f": {guess.heading[:_HEADING_CHARACTERS]}"
            place = f"{sheet.name}!{guess.letter}" if sheet.name else guess.letter
            choose = partial(self._set_entry, "columns", place)
            parts.append(self._choice(title, column_roles(), guess.role, choose))
        return parts

    def _choice(
        self, title: str, titles: Mapping[Any, str], chosen: object, choose: Callable[[Any], None]
    ) -> QWidget:
        box, values = drop_down(title), list(titles)
        box.setPlaceholderText(tr("Choose an answer"))
        box.addItems(list(titles.values()))
        box.setCurrentIndex(values.index(chosen) if chosen in values else -1)
        box.activated.connect(lambda index: choose(values[index]))
        self._boxes[f"{len(self._boxes)} {title}"] = box
        return panel(column(label(title), box, spacing=2))

    def _set_entry(self, hint: str, place: str, value: object) -> None:
        self._set(hint, getattr(self.hints, hint) | {place: value})

    def _set(self, hint: str, value: object) -> None:
        self.hints = replace(self.hints, **{hint: value})
        self.changed.emit()
