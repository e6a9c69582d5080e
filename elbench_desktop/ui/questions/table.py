"""Questions and left-out rows as a table, which draws only the rows in sight."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableView

from elbench_desktop.app.banks import Entry, as_asked, problem_with
from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.ui.questions.words import key_text, kinds
from elbench_desktop.ui.widgets import scaled

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_KIND, _KEY, _TOPIC = 1, 2, 3
_LEAST_ROOM = 330  # pixels for the question and its key together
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

    def __init__(self) -> None:
        super().__init__()
        self._rows = _Rows(self)
        self._detailed = True
        self.setModel(self._rows)
        self.setAccessibleName(tr("Questions"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.selectionModel().currentRowChanged.connect(lambda: self.moved.emit())

    def show_details(self, shown: bool) -> None:
        """Left-out rows have no kind, key or topic."""
        self._detailed = shown
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        super().resizeEvent(event)

    def _share_width(self) -> None:
        """In a narrow window the topic gives way, and then the kind."""
        room = self.viewport().width()
        widest_kind = max(map(self.fontMetrics().horizontalAdvance, kinds().values()))
        fits = self._detailed
        for place, width in ((_KIND, widest_kind + 16), (_TOPIC, scaled(100))):
            fits = fits and room - width >= scaled(_LEAST_ROOM)
            self.setColumnHidden(place, not fits)
            if fits:
                self.setColumnWidth(place, width)
                room -= width
        self.setColumnHidden(_KEY, not self._detailed)
        self.setColumnWidth(_KEY, room // 3)

    def show_entries(self, entries: Sequence[Entry], search: str = "", position: int = 0) -> None:
        words = search.casefold().split()
        self._rows.beginResetModel()
        self._rows.entries = entries
        self._rows.positions = range(len(entries))
        if words:
            texts = enumerate(_searched(entry).casefold() for entry in entries)
            self._rows.positions = [at for at, text in texts if all(w in text for w in words)]
        self._rows.endResetModel()
        if found := self._rows.positions:
            self.go_to(position if position in found else found[0])
        else:
            self.moved.emit()

    def go_to(self, position: int) -> None:
        self.setCurrentIndex(self._rows.index(self._rows.positions.index(position), 0))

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
