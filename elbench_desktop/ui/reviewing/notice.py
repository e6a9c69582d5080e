"""What the Verdict tab says about the judge, with the way to check it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.reviews import JudgeCheck
from elbench_desktop.stats.judge.wording import judge_check_words
from elbench_desktop.ui.widgets import button, card, column, label, say


class JudgeNotice(QWidget):
    asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._words = label()
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # The tab places this above the scores, where it is seen without scrolling.
        self.opener = button(tr("Check the judge…"), self.asked.emit)
        self.setLayout(column(card(column(self._words))))

    def show_check(self, check: JudgeCheck | None) -> None:
        say(self._words, "\n".join(judge_check_words(check)))
        self.opener.setVisible(bool(check and (check.judged or check.refused)))
        self.setVisible(check is not None)
