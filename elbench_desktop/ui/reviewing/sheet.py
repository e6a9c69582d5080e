"""Marking a pile of answers one by one, with no model's name and no judge's mark."""

import asyncio
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from elbench_desktop.app.judging.reviews import Reviewing
from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import criterion_label
from elbench_desktop.core.runs import Attempt
from elbench_desktop.ui.results.conversation import blind_page
from elbench_desktop.ui.results.reader import Reader
from elbench_desktop.ui.reviewing.form import RubricForm
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row, say, scrolling


class MarkingSheet(QWidget):
    ended = Signal()

    def __init__(self, reviewing: Reviewing) -> None:
        super().__init__()
        self._reviewing = reviewing
        self._pile: Sequence[Attempt] = ()
        self._at, self._blind = 0, True
        self.form: RubricForm | None = None  # None between two answers, so none is marked unseen
        self.reader, self._rubric = Reader(tr("The answer to mark")), scrolling(QWidget())
        self._place, self._problem = label(look="heading"), label(look="problem")
        self._back = button(tr("Back"), self._go_back)
        self._back.setShortcut(QKeySequence("Alt+Left"))
        skip = button(tr("Skip"), self._skip)
        skip.setShortcut(QKeySequence("Alt+Right"))
        for keys, pages in (("PgDown", 1), ("PgUp", -1)):
            QShortcut(QKeySequence(keys), self).activated.connect(lambda n=pages: self._scroll(n))
        keys = tr(
            "Type each mark, then Enter. Page Down scrolls the answer, Alt+Right skips it, "
            "Alt+Left goes back, and Esc stops for now."
        )
        middle = row(self.reader, self._rubric, spacing=16)
        middle.setStretch(0, 3)
        middle.setStretch(1, 2)
        save = button(tr("Save and next"), self._save, primary=True)
        buttons = row(button(tr("Stop for now"), self.stop), STRETCH, self._back, skip, save)
        layout = column(self._place, label(keys, "muted"), middle, self._problem, buttons)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def begin(self, pile: Sequence[Attempt], *, blind: bool) -> None:
        """Marks that are not `blind` are on answers that the judge refused, and they count."""
        self._pile, self._blind = pile, blind
        self._move(0)

    def stop(self) -> None:
        if self.form:
            self._move(len(self._pile))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.stop()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.form and self.focusWidget() in self.form.rules:
            self._save()

    def _scroll(self, pages: int) -> None:
        bar = self.reader.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep())

    def _go_back(self) -> None:
        if self.form:
            self._move(self._at - 1)

    def _skip(self) -> None:
        if self.form:
            attempt = self._pile[self._at]
            review = self._reviewing.results.reviews.get(attempt)
            unmarked = self._blind and not (review and review.blind)
            self._move(self._at + 1, lambda: self._reviewing.skip(attempt) if unmarked else None)

    def _save(self) -> None:
        if not (form := self.form):
            return
        if box := form.unfilled():
            words = tr(
                "“{name}” needs a mark from {low} to {high}.",
                name=criterion_label(box.criterion.name),
                low=box.criterion.low,
                high=box.criterion.high,
            )
            say(self._problem, words, "problem")
            form.go_to(box)
            return
        attempt, marks = self._pile[self._at], [box.mark or 0 for box in form.boxes]
        broken = [tick.isChecked() for tick in form.rules]
        record = self._reviewing.mark_blind if self._blind else self._reviewing.mark_refused
        self._move(self._at + 1, lambda: record(attempt, marks, broken))

    def _move(self, to: int, record: Callable[[], None] = lambda: None) -> None:
        form, self.form = self.form, None

        async def move() -> None:
            try:
                await asyncio.to_thread(record)
                if to < len(self._pile):
                    await self._show(to)
                else:
                    self.ended.emit()
            except Exception:
                self.form = form  # her marks stay in view, to be saved again
                raise

        spawn(move(), self)

    async def _show(self, at: int) -> None:
        reviewing, attempt, look = self._reviewing, self._pile[at], self.reader.look()
        item = reviewing.results.plan.items[attempt.position]
        page = await asyncio.to_thread(
            lambda: blind_page(item, reviewing.transcript(attempt), look)
        )
        review = reviewing.results.reviews.get(attempt)
        earlier = (review.blind if self._blind else review.override) if review else None
        self._at, self.form = at, RubricForm(reviewing.rubric(attempt), earlier)
        self.reader.show_page(page, look, keep_place=False)
        self._place.setText(tr("Answer {number} of {count}", number=at + 1, count=len(self._pile)))
        say(self._problem, "")
        self._back.setEnabled(at > 0)
        self._rubric.setWidget(self.form)
        self.form.show()
        self.form.submitted.connect(self._save)
        self.form.go_to(self.form.boxes[0])
        self.form.moved.connect(lambda box: self._rubric.ensureWidgetVisible(box, 0, 140))
