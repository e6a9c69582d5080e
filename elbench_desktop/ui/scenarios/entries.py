"""A list of pupils or problems, with the chosen one's texts beside it."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import text_area
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row

Entry = TypeVar("Entry", bound=Struct)


class Box(NamedTuple):
    field: str
    title: str
    advice: str
    lines: int


def titled(title: str, advice: str, control: QWidget) -> QWidget:
    control.setAccessibleName(title)
    control.setAccessibleDescription(advice)
    return panel(column(label(title, "strong"), label(advice, "muted"), control, spacing=3))


class EntryList(QWidget, Generic[Entry]):
    """An entry is listed by the text of its first box."""

    changed = Signal()

    def __init__(
        self, entries: Sequence[Entry], blank: Entry, boxes: Sequence[Box], name: str, add: str
    ) -> None:
        super().__init__()
        self._entries: list[Entry] = list(entries)
        self._blank: Entry = blank
        self._list = QListWidget()
        self._list.setAccessibleName(name)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._remove = button(tr("Remove"), self._remove_chosen)
        adding = button(add, self._add)
        self._boxes = {box.field: text_area(box.lines) for box in boxes}
        self._first = boxes[0].field
        texts = (titled(box.title, box.advice, self._boxes[box.field]) for box in boxes)
        layout = row(spacing=16)
        layout.addLayout(column(self._list, row(adding, self._remove, STRETCH)), 2)
        layout.addLayout(column(*texts, STRETCH, spacing=12), 3)
        self.setLayout(layout)
        for box in self._boxes.values():
            box.textChanged.connect(self._write)
        self._list.currentRowChanged.connect(self._show)
        self._relist(0)

    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self._entries if entry != self._blank)

    def _caption(self, at: int) -> str:
        text = " ".join(getattr(self._entries[at], self._first).split())
        return f"{at + 1}. {text[:200] or tr('(empty)')}"

    def _relist(self, chosen: int) -> None:
        self._entries = self._entries or [self._blank]
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItems([self._caption(at) for at in range(len(self._entries))])
            self._list.setCurrentRow(min(chosen, len(self._entries) - 1))
        self._show(self._list.currentRow())
        self.changed.emit()

    def _show(self, at: int) -> None:
        for field, box in self._boxes.items():
            with QSignalBlocker(box):
                box.setPlainText(getattr(self._entries[at], field))

    def _write(self) -> None:
        at = self._list.currentRow()
        texts = {field: box.toPlainText().strip() for field, box in self._boxes.items()}
        self._entries[at] = replace(self._entries[at], **texts)
        self._list.item(at).setText(self._caption(at))
        self.changed.emit()

    def _add(self) -> None:
        self._entries = [*self.entries(), self._blank]
        self._relist(len(self._entries))
        self._boxes[self._first].setFocus()

    def _remove_chosen(self) -> None:
        at = self._list.currentRow()
        del self._entries[at]
        self._relist(at)
