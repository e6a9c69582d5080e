"""Searching a provider's models, and ticking some."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.models import ListedModel
from elbench_desktop.ui.controls import search_box
from elbench_desktop.ui.models.words import rate_text, window_text
from elbench_desktop.ui.widgets import column, label, plain_tooltip, row

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Offer(NamedTuple):
    provider: str
    address: str | None
    model: ListedModel


class _Row(QTreeWidgetItem):
    def __init__(self, offer: Offer, place: str) -> None:
        model = offer.model
        price = model.price
        reading, writing = (price.input, price.output) if price else (None, None)
        name = "  ·  ".join(filter(None, (model.title or model.id, place)))
        super().__init__(
            [name, rate_text(reading), rate_text(writing), window_text(model.context_window)]
        )
        self.offer, self.words = offer, f"{name} {model.id}".casefold()
        figures = (reading, writing, model.context_window)
        self._order = [(False, name.casefold()), *((each is None, each or 0) for each in figures)]
        self.setCheckState(0, Qt.CheckState.Unchecked)
        self.setFlags(self.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)  # the whole row ticks
        self.setToolTip(0, plain_tooltip(model.id))
        for section in (1, 2, 3):
            self.setTextAlignment(section, _RIGHT)

    @property
    def ticked(self) -> bool:
        return self.checkState(0) is Qt.CheckState.Checked

    def toggle(self) -> None:
        self.setCheckState(0, Qt.CheckState.Unchecked if self.ticked else Qt.CheckState.Checked)

    def __lt__(self, other: QTreeWidgetItem) -> bool:
        assert isinstance(other, _Row)
        section = self.treeWidget().sortColumn()
        return self._order[section] < other._order[section]


class _Table(QTreeWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self.itemClicked.emit(self.currentItem(), 0)
        else:
            super().keyPressEvent(event)


class Picker(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_Row] = []
        self.search = search_box(tr("Search models"))
        self.search.textChanged.connect(self._filter)
        self._count = label("", "muted", wrap=False)
        self._table = table = _Table()
        table.setAccessibleName(tr("Models on offer"))
        table.setHeaderLabels(
            [tr("Model"), tr("Price to read"), tr("Price to write"), tr("Reads up to")]
        )
        table.setRootIsDecorated(False)
        table.setUniformRowHeights(True)
        table.setAlternatingRowColors(True)
        table.setMinimumHeight(110)
        table.setStyleSheet("QTreeView::item { padding: 4px; }")
        for section in (1, 2, 3):
            table.headerItem().setTextAlignment(section, _RIGHT)
        table.header().setStretchLastSection(False)
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        table.itemClicked.connect(self._toggle)
        note = tr("Prices are US dollars for a million tokens. A token is about ¾ of a word.")
        self.setLayout(
            column(row(self.search, self._count), table, label(note, "muted"), spacing=6)
        )

    def clear(self) -> None:
        self._rows = []
        self._table.clear()
        self._filter()

    def offer(
        self, models: Sequence[ListedModel], provider: str, address: str | None, place: str = ""
    ) -> None:
        rows = [_Row(Offer(provider, address, model), place) for model in models]
        self._rows += rows
        self._table.addTopLevelItems(rows)
        self._filter()

    def tick(self, model: str) -> None:
        for each in self._rows:
            if each.offer.model.id == model and not each.ticked:
                self._toggle(each)

    def untick(self) -> None:
        for each in self._rows:
            each.setCheckState(0, Qt.CheckState.Unchecked)
        self._filter()

    def ticked(self) -> list[Offer]:
        return [each.offer for each in self._rows if each.ticked]

    def _toggle(self, item: _Row) -> None:
        item.toggle()
        self._filter()

    def _filter(self) -> None:
        wanted = self.search.text().casefold().split()
        for each in self._rows:
            each.setHidden(not all(word in each.words for word in wanted))
        shown = sum(not each.isHidden() for each in self._rows)
        self._count.setText(
            tr(
                "{models}, {ticked} ticked",
                models=tr_count("{count} model", "{count} models", shown),
                ticked=len(self.ticked()),
            )
        )
