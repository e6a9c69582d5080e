"""One answer in full."""

import asyncio
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedLayout, QWidget

from elbench_desktop.app.judging.reviews import can_be_marked
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.ui.results.answer_page import answer_page
from elbench_desktop.ui.results.conversation import FOLD_SCHEME
from elbench_desktop.ui.results.latest import Latest
from elbench_desktop.ui.results.markup import Page
from elbench_desktop.ui.results.reader import Reader
from elbench_desktop.ui.reviewing.override import change_mark
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button, column, hint, panel, row

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace


class AnswerPanel(QWidget):
    reviewed = Signal(str)  # the id of a run in which she has changed a mark

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: tuple[Results, Attempt] | None = None
        self._transcript: Transcript | None = None
        self._unfolded: frozenset[int] = frozenset()
        self.work = Latest(self)
        self.reader = Reader(tr("Answer"))
        self.reader.anchorClicked.connect(self._fold)
        self.copy_button = button(tr("Copy the whole conversation"), self._copy)
        self.change_button = button(tr("Change the mark…"), lambda: spawn(self._change(), self))
        self.undo_button = button(tr("Undo my mark"), lambda: spawn(self._undo(), self))
        footer = column(row(self.change_button, self.undo_button), self.copy_button, spacing=6)
        footer.setContentsMargins(6, 0, 6, 6)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            hint(
                tr("Click a cell of the heatmap, or a row under Answers, to read the answer here.")
            )
        )
        self._pages.addWidget(panel(column(self.reader, footer, spacing=6)))

    def show_answer(self, results: Results, attempt: Attempt) -> None:
        self._shown, self._unfolded = (results, attempt), frozenset()
        self._set_page(first_sight=True)

    def follow_reviews(self, results: Results) -> None:
        if self._shown:
            before, attempt = self._shown
            if before.reviews.get(attempt) != results.reviews.get(attempt):
                self.show_answer(results, attempt)

    def clear(self) -> None:
        self.work.drop()
        self._shown = self._transcript = None
        self.reader.clear()
        self._pages.setCurrentIndex(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._set_page(first_sight=False)

    def _set_page(self, first_sight: bool) -> None:
        """At first sight the words come at once, and the formulas when they are drawn."""
        if self._shown is None:
            return
        (results, attempt), look, unfolded = self._shown, self.reader.look(), self._unfolded

        def compute() -> tuple[Transcript | None, Page]:
            transcript = self._workspace.transcript(results.info.id, attempt)
            page = answer_page(results, attempt, transcript, look, unfolded, not first_sight)
            return transcript, page

        def present(done: tuple[Transcript | None, Page]) -> None:
            self._transcript, page = done
            self.reader.show_page(page, look, keep_place=not first_sight)
            self.copy_button.setEnabled(self._transcript is not None)
            self.change_button.setEnabled(
                self._transcript is not None and can_be_marked(results, attempt)
            )
            review = results.reviews.get(attempt)
            self.undo_button.setVisible(bool(review and review.override))
            self._pages.setCurrentIndex(1)
            if first_sight and page.has_formulas:
                self._set_page(first_sight=False)

        self.work.drop()
        self.work.request(compute, present)

    async def _change(self) -> None:
        if (shown := self._shown) and await change_mark(self, self._workspace, *shown):
            self.reviewed.emit(shown[0].info.id)

    async def _undo(self) -> None:
        if self._shown:
            run_id, attempt = self._shown[0].info.id, self._shown[1]
            reviewing = await asyncio.to_thread(self._workspace.reviewing, run_id)
            await asyncio.to_thread(reviewing.undo_override, attempt)
            self.reviewed.emit(run_id)

    def _fold(self, link: QUrl) -> None:
        if link.scheme() == FOLD_SCHEME:
            self._unfolded ^= {int(link.path())}
            self._set_page(first_sight=False)

    def _copy(self) -> None:
        if self._transcript:
            texts = (
                text for turn in self._transcript.turns for text in (turn.reasoning, turn.text)
            )
            QGuiApplication.clipboard().setText("\n\n".join(filter(None, texts)))
