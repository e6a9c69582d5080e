"""The Answers tab: every answer, to search, filter and sort."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.ui.controls import drop_down, offer, search_box
from elbench_desktop.ui.results.answer_rows import Column, Dispute, Finder, Query, Rows
from elbench_desktop.ui.results.answer_table import AnswerTable
from elbench_desktop.ui.results.answer_words import Mark, model_name
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.latest import Latest
from elbench_desktop.ui.results.scopes import Scope
from elbench_desktop.ui.results.side_by_side import read_side_by_side
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button, column, hint, label, row

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace


class AnswersTab(ResultTab):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self._workspace = workspace
        self._finder: Finder | None = None
        self._rows: Rows | None = None
        self.preparing = Latest(self)
        self._scope: Scope | None = None
        self._shown: Query | None = None
        self._open_first = False
        self.search = search_box(tr("Search"), tr("Search questions and replies"))
        self.search.textChanged.connect(self.redo)
        self.models = drop_down(tr("Model"))
        self.marks = drop_down(tr("Mark"))
        self.marks.addItem(tr("All marks"), None)
        for mark in Mark:
            self.marks.addItem(mark.title, mark)
        self.marks.addItem(tr("Models disagree"), Dispute.MODELS)
        self.marks.addItem(tr("Judge and teacher disagree"), Dispute.JUDGE)
        self.marks.setMinimumContentsLength(18)
        for box in (self.models, self.marks):
            box.activated.connect(self.redo)
        self.count = label(look="muted")
        self.show_all = button(tr("Show all answers"), lambda: self.show_scope(None, False))
        self.table = AnswerTable()
        self.table.answer_chosen.connect(self.answer_chosen)
        self.table.doubleClicked.connect(lambda: self._read())
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            enter = QShortcut(QKeySequence(key), self.table)
            enter.setContext(Qt.ShortcutContext.WidgetShortcut)
            enter.activated.connect(self._read)
        self.side_by_side = button(tr("Read side by side…"), self._read)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self.redo)
        self.hint = hint("")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.hint)
        self._pages.addWidget(self.table)
        filters = row(self.search, self.models, self.marks)
        footer = row(self.count, self.show_all, self.side_by_side)
        filters.setStretch(0, 1)
        footer.setStretch(0, 1)
        layout = column(filters, self._pages, footer, margin=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.empty()

    def show_scope(self, scope: Scope | None, open_first: bool) -> None:
        """List just these answers, all of them: other filters are lifted."""
        self._scope, self._open_first = scope, open_first
        self.models.setCurrentIndex(0)
        self.marks.setCurrentIndex(0)
        self.search.clear()
        self.redo()

    def draw(self, figures: Figures) -> None:
        header = self.table.horizontalHeader()
        query = Query(
            scope=self._scope,
            search=self.search.text(),
            model_id=self.models.currentData(),
            mark=self.marks.currentData(),
            column=Column(header.sortIndicatorSection()),
            descending=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        info = figures.results.info
        if self._finder is None or not self._finder.replies.is_for(info):
            self._finder = Finder(self._workspace.reply_search(info))
        finder = self._finder

        def present(rows: Rows) -> None:
            self._present(query, rows)
            # Now, so that the first search does not wait for the replies to be read.
            self.preparing.request(lambda: finder.prepare(figures.results), lambda _: None)

        self.work.request(lambda: finder.select(figures, query), present)

    def empty(self) -> None:
        offer(self.models, [(tr("All models"), None)])
        self.show_scope(None, False)
        self._finder = self._rows = self.table.chosen = None
        self.preparing.drop()
        self.side_by_side.setEnabled(False)
        self.table.show_rows(None, keep_place=False)
        self.count.clear()
        self.show_all.hide()
        self.hint.setText(tr("The answers are listed here as they arrive."))
        self._pages.setCurrentWidget(self.hint)

    def _read(self) -> None:
        if (rows := self._rows) and rows.attempts:
            results, chosen = rows.results, self.table.chosen
            spawn(read_side_by_side(self, self._workspace, results, rows.attempts, chosen), self)

    def _present(self, query: Query, rows: Rows) -> None:
        plan, total = rows.results.plan, len(rows.results.outcomes)
        models = [(model_name(plan, model.id), model.id) for model in plan.experiment.models]
        offer(self.models, [(tr("All models"), None), *models])
        self.table.show_rows(rows, keep_place=query == self._shown)
        self._shown, self._rows = query, rows
        self.side_by_side.setEnabled(bool(rows.attempts))
        if self._open_first:
            self._open_first = False
            self.table.choose_first()
        narrowed = bool(query.scope or query.search or query.model_id or query.mark)
        count = tr_count("1 answer", "{count} answers", total)
        if narrowed:
            count = tr("{shown} of {answers}", shown=f"{len(rows.attempts):,}", answers=count)
        self.count.setText(f"{count}: {query.scope.title}" if query.scope else count)
        self.show_all.setVisible(narrowed)
        if total:
            self.hint.setText(tr("No answer matches. Change the search or the filters."))
        self._pages.setCurrentWidget(self.table if rows.attempts else self.hint)
