"""The table of answers. It formats only the rows in view, so its length does not matter."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt, Outcome
from elbench_desktop.ui.results.answer_rows import Column, Rows, cell_text
from elbench_desktop.ui.results.answer_words import Mark, mark_of
from elbench_desktop.ui.theme import colours
from elbench_desktop.ui.widgets import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
_Feature = QStyleOptionViewItem.ViewItemFeature
_FEATURES = (_Feature.HasDisplay, _Feature.HasDisplay | _Feature.Alternate)  # even and odd rows
_COLUMNS = tuple(Column)
_CHARACTERS = {Column.NUMBER: 7, Column.TOPIC: 13, Column.MODEL: 22, Column.MARK: 18}


class AnswerModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.rows: Rows | None = None
        self._count = 0

    def replace(self, rows: Rows | None) -> None:
        """Grows or shrinks at the end, since a reset would lose the user's place."""
        count = len(rows.attempts) if rows else 0
        if count > self._count:
            self.beginInsertRows(_ROOT, self._count, count - 1)
            self.rows, self._count = rows, count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_ROOT, count, self._count - 1)
            self.rows, self._count = rows, count
            self.endRemoveRows()
        self.rows = rows

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return _COLUMNS[section].title
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP) or self.rows is None:
            return None
        attempt = self.rows.attempts[index.row()]
        text = cell_text(self.rows.results, attempt, _COLUMNS[index.column()])
        return text if role == _DISPLAY else text and plain_tooltip(text)


class _Painter(QStyledItemDelegate):
    """One call into Python a cell, where Qt's own delegate makes seven."""

    def __init__(self, model: AnswerModel) -> None:
        super().__init__(model)
        self._model = model

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        option.features = _FEATURES[index.row() % 2]
        option.text = self._model.data(index)
        if index.column() == Column.MARK and (rows := self._model.rows):
            scheme = colours()
            mark = mark_of(rows.results.outcomes[rows.attempts[index.row()]].grade)
            ink = {Mark.RIGHT: scheme.good, Mark.WRONG: scheme.problem}.get(mark, scheme.muted)
            option.palette.setColor(QPalette.ColorRole.Text, QColor(ink))


class AnswerTable(QTableView):
    answer_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.chosen: Attempt | None = None
        self._replacing = False
        self._answers = AnswerModel(self)
        self.setModel(self._answers)
        self.setItemDelegate(_Painter(self._answers))
        self.setAccessibleName(tr("Answers"))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicator(Column.NUMBER, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        for column in Column:
            header.resizeSection(column, 7 * _CHARACTERS.get(column, 10) + 4)
        header.setSectionResizeMode(Column.QUESTION, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self._choose)
        self.clicked.connect(self._choose)

    def show_rows(self, rows: Rows | None, keep_place: bool) -> None:
        """The chosen answer stays chosen; with `keep_place`, the top one stays on top."""
        bar = self.verticalScrollBar()
        before, scrolled = self._in_view(), bar.value()
        top = before[0][0] if keep_place and before and bar.value() else None
        row = rows.find(self.chosen, self.currentIndex().row()) if rows else -1
        top_row = rows.find(top, bar.value()) if rows else -1
        self._replacing = True
        self.setAutoScroll(False)
        # Rows added out of sight would repaint those in view.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled, True)
        self._answers.replace(rows)
        self.executeDelayedItemsLayout()
        self.updateGeometries()
        if row < 0:
            self.selectionModel().clear()
        elif row != self.currentIndex().row():
            self.selectRow(row)
        if top_row >= 0:
            bar.setValue(top_row)
        elif not keep_place:
            bar.setValue(0)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled, False)
        self.setAutoScroll(True)
        self._replacing = False
        if not keep_place or (self._in_view(), bar.value()) != (before, scrolled):
            self.viewport().update()

    def choose_first(self) -> None:
        if self._answers.rows and self._answers.rows.attempts:
            self.selectionModel().clear()
            self.selectRow(0)

    def _in_view(self) -> list[tuple[Attempt, Outcome]]:
        rows, top = self._answers.rows, self.verticalScrollBar().value()
        if rows is None:
            return []
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        return [(a, rows.results.outcomes[a]) for a in rows.attempts[top : top + count]]

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and self._answers.rows and not self._replacing:
            self.chosen = self._answers.rows.attempts[index.row()]
            self.answer_chosen.emit(self.chosen)
