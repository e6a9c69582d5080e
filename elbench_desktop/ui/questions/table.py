"""Questions and left-out rows as a table, which draws only the rows in sight."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableView

from elbench_desktop.app.banks import Entry, as_asked, problem_with
from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.ui.questions.words import key_text, kinds

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_SHOWN_CHARACTERS = 200
_OPENING_CHARACTERS = 40  # enough to know a question by, with room left for the reason


def _cells(entry: Entry) -> tuple[str, str, str, str]:
    if isinstance(entry, Skipped):
        why, opening = f"{entry.where}: {entry.reason}", entry.question[:_OPENING_CHARACTERS]
        if opening != entry.question:
            opening += "…"
        return f"⚠ {opening} ({why})" if opening else f"⚠ {why}", tr("Left out"), "", ""
    return entry.question, kinds()[entry.type], key_text(entry), entry.topic


def _searched(entry: Entry) -> str:
    if isinstance(entry, Skipped):
        return " ".join((entry.question, *_cells(entry)))
    words = (entry.question, *entry.choices, key_text(entry), entry.topic, entry.rubric, entry.id)
    return " ".join(words)


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.entries: Sequence[Entry] = ()
        self.positions: Sequence[int] = ()  # of the entries that match the search

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.positions)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else 4

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        text = _cells(self.entries[self.positions[index.row()]])[index.column()]
        return " ".join(text[:_SHOWN_CHARACTERS].split())

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self.positions[section] + 1
        return (tr("Question"), tr("Kind"), tr("Answer key"), tr("Topic"))[section]


class QuestionTable(QTableView):
    moved = Signal()  # to another entry, or to none

    def __init__(self, name: str) -> None:
        super().__init__()
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        widest_kind = max(map(self.fontMetrics().horizontalAdvance, kinds().values()))
        self.setColumnWidth(1, widest_kind + 16)
        self.selectionModel().currentRowChanged.connect(lambda: self.moved.emit())

    def show_entries(self, entries: Sequence[Entry], search: str = "", position: int = 0) -> None:
        words = search.casefold().split()
        self._rows.beginResetModel()
        self._rows.entries = entries
        self._rows.positions = range(len(entries))
        if words:
            texts = enumerate(_searched(entry).casefold() for entry in entries)
            self._rows.positions = [at for at, text in texts if all(w in text for w in words)]
        self._rows.endResetModel()
        if not self.go_to(position) and not (self._rows.positions and self.go_to(self._first())):
            self.moved.emit()

    def _first(self) -> int:
        return self._rows.positions[0]

    def go_to(self, position: int) -> bool:
        if position not in self._rows.positions:
            return False
        self.setCurrentIndex(self._rows.index(self._rows.positions.index(position), 0))
        return True

    def position(self) -> int | None:
        index = self.currentIndex()
        return self._rows.positions[index.row()] if index.isValid() else None

    def entry(self) -> Entry | None:
        position = self.position()
        return None if position is None else self._rows.entries[position]


class AsAsked(QPlainTextEdit):
    """The message that a model gets, or why there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setAccessibleName(tr("What the model gets"))

    def show_entry(self, entry: Entry | None) -> None:
        if entry is None:
            text = ""
        elif isinstance(entry, Skipped):
            text = tr(
                "Nothing. This was left out ({where}): {reason}.",
                where=entry.where,
                reason=entry.reason,
            )
            text = f"{text}\n\n{entry.question}".strip()
        elif problem := problem_with(entry):
            text = tr("Nothing yet, because {reason}.", reason=problem)
        else:
            text = as_asked(entry)
        self.setPlainText(text)
