"""A whole rubric in plain words. Its owner puts it in a scroll area."""

from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import Criterion, Rubric, checked
from elbench_desktop.ui.controls import line_box, text_area, whole_number_box
from elbench_desktop.ui.rubrics.criterion import CriterionCard
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row

_NEW_CRITERION = Criterion(name="", description="", low=0, high=3)
BLANK = Rubric(title="", brief="", criteria=(_NEW_CRITERION,))


class RubricForm(QWidget):
    changed = Signal()

    def __init__(self, rubric: Rubric = BLANK) -> None:
        super().__init__()
        self.cards: list[CriterionCard] = []
        self._card_column = column()
        self.title = line_box(tr("Name of the rubric"), tr("Such as Year 8 hints"))
        purpose = tr("What is the AI meant to do?")
        self.brief = text_area(2, purpose, tr("Such as: help without telling"))
        self.must_not = text_area(
            3, tr("An answer must not…"), tr("Such as: give away the final answer")
        )
        self.pass_mark = whole_number_box(0, 100, 0, tr("Pass mark"))
        self.pass_mark.setSuffix("%")
        self.pass_mark.valueChanged.connect(self._edited)
        for box in (self.title, self.brief, self.must_not):
            box.textChanged.connect(self._edited)
        self.add = button(tr("Add a criterion"), self._add_new)
        self.setLayout(
            column(
                row(label(tr("Name"), "strong", wrap=False), self.title),
                label(purpose, "strong"),
                self.brief,
                label(tr("An answer must not…"), "strong"),
                label(tr("One rule on each line. Breaking one scores 0 and fails."), "muted"),
                self.must_not,
                row(
                    label(tr("Criteria"), "strong"),
                    STRETCH,
                    label(tr("Pass mark"), "strong", wrap=False),
                    self.pass_mark,
                ),
                self._card_column,
                row(self.add, STRETCH),
                STRETCH,
                spacing=6,
            )
        )
        self.load(rubric)

    def load(self, rubric: Rubric) -> None:
        with QSignalBlocker(self):
            self._loaded = rubric
            for card in list(self.cards):
                self._remove(card)
            self.title.setText(rubric.title)
            self.brief.setPlainText(rubric.brief)
            self.must_not.setPlainText("\n".join(" ".join(r.split()) for r in rubric.must_not))
            self.pass_mark.setValue(round(rubric.pass_score * 100))
            for criterion in rubric.criteria:
                self._add(criterion)

    def rubric(self) -> Rubric:
        """Raises InputError, saying what to mend, unless a judge could mark by it."""
        return checked(self.draft())

    def draft(self) -> Rubric:
        """As it stands, finished or not."""
        percent, before = self.pass_mark.value(), self._loaded.pass_score
        return replace(
            self._loaded,
            title=self.title.text().strip(),
            brief=self.brief.toPlainText().strip(),
            criteria=tuple(card.criterion() for card in self.cards),
            must_not=tuple(filter(None, map(str.strip, self.must_not.toPlainText().splitlines()))),
            pass_score=before if percent == round(before * 100) else percent / 100,
        )

    def _add_new(self) -> None:
        self._add(_NEW_CRITERION)
        self.cards[-1].name.setFocus()

    def _add(self, criterion: Criterion) -> None:
        card = CriterionCard(criterion)
        card.changed.connect(self._edited)
        card.removed.connect(lambda: self._remove(card))
        self.cards.append(card)
        self._card_column.addWidget(card)
        self._edited()

    def _remove(self, card: CriterionCard) -> None:
        self.cards.remove(card)
        card.hide()
        card.deleteLater()
        self._edited()

    def _edited(self) -> None:
        total = sum(card.weight.value() for card in self.cards)
        for card in self.cards:
            card.share.setText(tr("{share:.0%} of the score", share=card.weight.value() / total))
        boxes = (box for card in self.cards for box in card.boxes())
        for first, second in pairwise((self.must_not, self.pass_mark, *boxes, self.add)):
            QWidget.setTabOrder(first, second)
        self.changed.emit()
