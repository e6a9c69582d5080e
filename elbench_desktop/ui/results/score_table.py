"""A table of scores. Each cell is a headline with smaller lines under it."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from elbench_desktop.core.figures import Score
from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.palette import score_colour
from elbench_desktop.report.phrases import score_lines, score_text
from elbench_desktop.ui.results.heatmap_layout import fitted
from elbench_desktop.ui.results.scopes import Scope
from elbench_desktop.ui.theme import colours
from elbench_desktop.ui.widgets import plain_tooltip

_PAD = 7
_WRAPPED = int(Qt.TextFlag.TextWordWrap)


@dataclass(frozen=True)
class Entry:
    headline: str
    small_print: str
    scope: Scope | None  # None where no answers stand behind it
    details: str = ""  # in full sentences
    colour: str = ""  # of the score, on the heatmap's scale


def score_entry(score: Score, lines: Iterable[str], scope: Scope) -> Entry:
    colour = "" if score.value is None else score_colour(score.value)
    return Entry(score_text(score), "\n".join(lines), scope, "\n".join(score_lines(score)), colour)


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "ScoreTable") -> None:
        super().__init__(table)
        self._table = table
        self._bold, self._small = QFont(table.font()), QFont(table.font())
        self._bold.setBold(True)
        self._small.setPointSizeF(table.font().pointSizeF() * 0.88)

    def _headline(self, entry: Entry, width: int) -> tuple[str, int]:
        metrics = QFontMetrics(self._bold)
        text = fitted(entry.headline, width, 4, metrics)
        return text, metrics.height() * (text.count("\n") + 1) + 2

    def height_for(self, entry: Entry, width: int) -> int:
        box = QRect(0, 0, width - 2 * _PAD - 3, 0)
        small = QFontMetrics(self._small).boundingRect(box, _WRAPPED, entry.small_print)
        return self._headline(entry, box.width())[1] + small.height() + 2 * _PAD

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        entry, scheme, area = self._table.rows[index.row()][index.column()], colours(), option.rect
        painter.save()
        hover = QStyle.StateFlag.State_MouseOver if entry.scope else QStyle.StateFlag.State_None
        if option.state & (hover | QStyle.StateFlag.State_HasFocus):
            painter.fillRect(area, QColor(scheme.tint))
        if entry.colour:
            painter.fillRect(area.left(), area.top(), 4, area.height(), QColor(entry.colour))
        area = area.adjusted(_PAD + 2, _PAD, -_PAD, 0)
        headline, height = self._headline(entry, area.width())
        painter.setFont(self._bold)
        painter.setPen(QColor(scheme.text))
        painter.drawText(area, 0, headline)
        painter.setFont(self._small)
        painter.setPen(QColor(scheme.muted))
        painter.drawText(area.adjusted(0, height, 0, 0), _WRAPPED, entry.small_print)
        painter.restore()


class ScoreTable(QTableWidget):
    """As tall as its rows: the page around it scrolls."""

    scope_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[Entry]] = []
        self._titles: list[str] = []
        self._painter = _Painter(self)
        self.setItemDelegate(self._painter)
        self.setAccessibleName(tr("Scores of each model"))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.cellEntered.connect(self._point)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setMinimumSectionSize(round(6.5 * self.fontMetrics().height()))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.cellClicked.connect(self._open)

    def show_scores(self, titles: list[str], rows: list[list[Entry]]) -> None:
        self.setRowCount(len(rows))
        self.setColumnCount(len(titles))
        self.rows, self._titles = rows, titles
        for row, entries in enumerate(rows):
            for column, entry in enumerate(entries):
                text, item = f"{entry.headline}\n{entry.small_print}", self.item(row, column)
                if item is None:
                    self.setItem(row, column, item := QTableWidgetItem())
                if item.text() != text:
                    item.setText(text)  # for screen readers; it also repaints the cell
                about = f"{entry.scope.title}\n{entry.details or text}" if entry.scope else ""
                item.setToolTip(about and plain_tooltip(about))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self._open(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        header, count = self.horizontalHeader(), max(len(self._titles), 1)
        width = max(self.viewport().width() // count, header.minimumSectionSize())
        bold = QFont(self.font())
        bold.setBold(True)
        titles = [fitted(title, width - 14, 3, QFontMetrics(bold)) for title in self._titles]
        self.setHorizontalHeaderLabels(titles)
        for row, (name, *entries) in enumerate(self.rows):
            longest = max(entries, key=lambda e: len(e.headline) + len(e.small_print))
            tallest = max(entries, key=lambda e: e.small_print.count("\n"))
            heights = (self._painter.height_for(e, width) for e in (name, longest, tallest))
            self.setRowHeight(row, max(heights))
        scrolls = width * count > self.viewport().width()
        bar = self.horizontalScrollBar().sizeHint().height() if scrolls else 0
        rows = self.verticalHeader().length()
        self.setFixedHeight(header.sizeHint().height() + rows + bar + 2 * self.frameWidth())

    def _point(self, row: int, column: int) -> None:
        shapes, opens = Qt.CursorShape, self.rows[row][column].scope
        self.viewport().setCursor(shapes.PointingHandCursor if opens else shapes.ArrowCursor)

    def _open(self, row: int, column: int) -> None:
        if scope := self.rows[row][column].scope:
            self.scope_chosen.emit(scope)
