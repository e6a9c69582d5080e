"""What the Verdict tab says about the judge, with the way to check it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.reviews import JudgeCheck
from elbench_desktop.stats.judge_wording import judge_check_words
from elbench_desktop.ui.widgets import button, card, column, label, row, say


class JudgeNotice(QWidget):
    asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._words = label()
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._check = button(tr("Check the judge…"), self.asked.emit)
        line = row(self._words, self._check)
        line.setStretch(0, 1)
        line.setAlignment(self._check, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(card(line)))

    def show_check(self, check: JudgeCheck | None) -> None:
        say(self._words, "\n".join(judge_check_words(check)))
        self._check.setVisible(bool(check and (check.judged or check.refused)))
        self.setVisible(check is not None)
