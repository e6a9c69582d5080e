"""What goes with any chart in view: its figures as a table, saving it and copying it."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QTableView, QWidget

from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import choose_save_path, file_stem
from elbench_desktop.ui.results.scopes import target_scope
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import plain_tooltip, row

if TYPE_CHECKING:
    from elbench_desktop.report.charts.canvas import Target
    from elbench_desktop.report.charts.chart import Chart, ChartTable

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_WIDEST_COLUMN = 240


class _Rows(QAbstractTableModel):
    table: "ChartTable | None" = None

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.rows) if self.table and not parent.isValid() else 0

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.headings) if self.table and not parent.isValid() else 0

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not self.table or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.table.rows[index.row()].cells[index.column()]
        return plain_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        shown = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.table.headings[section] if self.table and shown else None


class ChartTools(QWidget):
    """The tab lays out `table` itself, and shows it while `as_table` is ticked."""

    said = Signal(str)  # a sentence for the status bar

    def __init__(self, tab: ResultTab) -> None:
        super().__init__()
        self._tab, self._rows = tab, _Rows(self)
        self._chart: Chart | None = None
        self.as_table = QCheckBox(tr("As a table"))
        self.as_table.toggled.connect(self._fill)
        self.table = QTableView()
        self.table.setModel(self._rows)
        self.table.setAccessibleName(tr("The chart's figures. Enter lists a row's answers."))
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setResizeContentsPrecision(30)
        self.table.activated.connect(self._open_row)
        self.menu = QMenu(self)
        self.menu.addAction(tr("Copy as a picture"), self.copy)
        self.menu.addAction(tr("Save as PNG…"), lambda: self.save("png"))
        self.menu.addAction(tr("Save as SVG…"), lambda: self.save("svg"))
        keep = QPushButton(tr("Copy or save"))
        keep.setMenu(self.menu)
        self.setLayout(row(self.as_table, keep))

    def offer(self, chart: "Chart | None") -> None:
        self._chart = chart
        self.setEnabled(chart is not None)
        self._fill()

    def open(self, target: "Target") -> None:
        if self._chart:
            cells = next((r.cells for r in self._chart.table.rows if r.target == target), ())
            whole_model = target.model_id and not target.cover
            names = (target.model_id,) if whole_model else cells[:2]
            self._tab.scope_chosen.emit(target_scope(" · ".join(names), target))

    def copy(self) -> None:
        async def copy(chart: "Chart") -> None:
            image = await asyncio.to_thread(lambda: QImage.fromData(_content(chart, "png")))
            QGuiApplication.clipboard().setImage(image)
            self.said.emit(tr("The chart is copied. Paste it into a document or a slide."))

        if self._chart:
            spawn(copy(self._chart), self)

    def save(self, format: str) -> None:
        async def save(chart: "Chart") -> None:
            stem = file_stem(chart.title)
            kind = tr("PNG picture (*.png)") if format == "png" else tr("SVG drawing (*.svg)")
            if path := await choose_save_path(self, tr("Save the chart"), f"{stem}.{format}", kind):
                await asyncio.to_thread(_write, chart, format, path)
                self.said.emit(tr("Saved {path}", path=path))

        if self._chart:
            spawn(save(self._chart), self)

    def _fill(self) -> None:
        rows, old = self._rows, self._rows.table
        new = self._chart.table if self._chart and self.as_table.isChecked() else None
        if old and new and _frame(old) == _frame(new):  # the reader keeps her place in a live run
            rows.table = new
            self.table.viewport().update()
            return
        rows.beginResetModel()
        rows.table = new
        rows.endResetModel()
        self.table.resizeColumnsToContents()
        for at in range(rows.columnCount() - 1):
            self.table.setColumnWidth(at, min(self.table.columnWidth(at), _WIDEST_COLUMN))

    def _open_row(self, index: QModelIndex) -> None:
        if self._rows.table:
            self.open(self._rows.table.rows[index.row()].target)


def _frame(table: "ChartTable") -> tuple[object, ...]:
    return table.headings, [one.target for one in table.rows]


def _content(chart: "Chart", format: str) -> bytes:
    from elbench_desktop.report.charts.png import to_png

    return to_png(chart.svg) if format == "png" else chart.svg.encode()


def _write(chart: "Chart", format: str, path: Path) -> None:
    content = _content(chart, format)
    with replacing(path) as file:
        file.write(content)
