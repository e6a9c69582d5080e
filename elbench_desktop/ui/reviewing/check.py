"""Check the judge: what is known so far, and the piles of answers left to mark."""

import asyncio

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from elbench_desktop.app.judging.reviews import Reviewing
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.stats.judge.check import check_judge, drawn_count
from elbench_desktop.stats.judge.wording import ENOUGH_MARKS, judge_check_words
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.reviewing.sheet import MarkingSheet
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import (
    STRETCH,
    button,
    card,
    column,
    label,
    panel,
    row,
    say,
    scrolling,
)


async def check_the_judge(parent: QWidget, workspace: Workspace, run_id: str) -> None:
    reviewing = await asyncio.to_thread(workspace.reviewing, run_id)
    if reviewing.results.info.state is RunState.RUNNING:
        raise InputError(tr("Let the run finish, or pause it, so that the sample is a fair one."))
    check = await asyncio.to_thread(check_judge, reviewing.results)
    if not (check and (check.judged or check.refused)):
        raise InputError(
            tr(
                "No judge has marked an answer of this run, so there is none to check. To change "
                "a mark, open its answer and choose “Change the mark…”."
            )
        )
    dialog = CheckDialog(parent, reviewing)
    await dialog.take_stock()
    await accepted(dialog)


class CheckDialog(QDialog):
    def __init__(self, parent: QWidget, reviewing: Reviewing) -> None:
        super().__init__(parent.window())
        self._reviewing = reviewing
        self._next: list[Attempt] = []
        self._unread: list[Attempt] = []
        self.setWindowTitle(tr("Check the judge"))
        self.resize(1040, 640)
        self.sheet = MarkingSheet(reviewing)
        self.sheet.ended.connect(lambda: spawn(self.take_stock(), self))
        self._finding, self._details, self._next_step = label(), label(), label()
        for words in (self._finding, self._details):
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._mark = button("", lambda: self._begin(self._next), primary=True)
        self._skipped = button("", lambda: self._begin(reviewing.skipped()))
        self._refused = button("", lambda: self._begin(self._unread, blind=False))
        how = tr(
            "The judge is an AI model too, and it can be wrong. Mark some random answers by the "
            "same rubric, without seeing who wrote them or what the judge gave. You then see how "
            "often you agree, and the score corrected by your marks. Each mark is saved at once, "
            "so you can stop and go on later."
        )
        findings = card(column(self._finding, self._details, spacing=12))
        overview = column(
            label(tr("Check the judge"), "heading"),
            label(how),
            scrolling(panel(column(findings, self._next_step, STRETCH, spacing=12))),
            row(
                button(tr("Close"), self.accept), STRETCH, self._refused, self._skipped, self._mark
            ),
            spacing=12,
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(overview))
        self._pages.addWidget(self.sheet)
        self.setLayout(column(self._pages, margin=20))

    async def take_stock(self) -> None:
        reviewing, results = self._reviewing, self._reviewing.results
        drawn = drawn_count(results)
        check, self._next, self._unread = await asyncio.to_thread(
            lambda: (
                check_judge(results),
                reviewing.draw(ENOUGH_MARKS - drawn % ENOUGH_MARKS),
                reviewing.refused(),
            )
        )
        sentences = judge_check_words(check)
        say(self._finding, "".join(sentences[:1]), "strong")
        say(self._details, "\n\n".join(sentences[1:]))
        next_step = tr(
            "More marks narrow the ranges. Blind marks leave the scores and the verdict as they "
            "are. To change a mark, open its answer and choose “Change the mark…”."
        )
        say(self._next_step, next_step if drawn else "", "muted")
        left, skipped, unread = len(self._next), len(reviewing.skipped()), len(self._unread)
        self._mark.setText(
            tr("Mark {count} more", count=left)
            if drawn
            else tr_count("Mark {count} answer", "Mark {count} answers", left)
        )
        self._skipped.setText(tr("Mark the skipped ({count})", count=skipped))
        self._refused.setText(tr("Mark what the judge refused to read ({count})", count=unread))
        self._pages.setCurrentIndex(0)
        for pile, count in ((self._refused, unread), (self._skipped, skipped), (self._mark, left)):
            pile.setVisible(count > 0)
            pile.setAutoDefault(True)
            if count:
                pile.setFocus()

    def _begin(self, pile: list[Attempt], *, blind: bool = True) -> None:
        self.sheet.begin(pile, blind=blind)
        self._pages.setCurrentWidget(self.sheet)
