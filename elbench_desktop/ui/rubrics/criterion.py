"""One criterion: what it asks, its weight, and what each mark means."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import HIGHEST_MARK, Criterion
from elbench_desktop.ui.controls import (
    form,
    guard_from_wheel,
    line_box,
    text_area,
    whole_number_box,
)
from elbench_desktop.ui.widgets import STRETCH, button, card, column, label, panel, row

_MOST_LEVELS = 11  # of a longer scale only the ends and the described marks get a line


class CriterionCard(QWidget):
    changed = Signal()
    removed = Signal()

    def __init__(self, criterion: Criterion) -> None:
        super().__init__()
        self._loaded = criterion
        self.name = line_box(tr("Criterion"), tr("Its name, such as Accuracy"))
        self.name.setText(criterion.name)
        self.name.setProperty("look", "strong")
        self.description = text_area(
            2, tr("What to look for"), tr("What should the judge look for?")
        )
        self.description.setPlainText(criterion.description)
        self.low = whole_number_box(0, HIGHEST_MARK, criterion.low, tr("Lowest mark"))
        self.high = whole_number_box(0, HIGHEST_MARK, criterion.high, tr("Highest mark"))
        for box in (self.low, self.high):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._show_levels)
        self.weight = QDoubleSpinBox()
        guard_from_wheel(self.weight)
        self.weight.setAccessibleName(tr("Weight"))
        self.weight.setRange(0.01, max(100, criterion.weight))
        self.weight.setValue(criterion.weight)
        self._weight_shown = self.weight.value()
        for edited in (
            self.name.textChanged,
            self.description.textChanged,
            self.weight.valueChanged,
        ):
            edited.connect(self.changed)
        self.share = label(look="muted", wrap=False)
        self.remove = button(tr("Remove"), self.removed.emit)
        self.levels: dict[int, QLineEdit] = {}
        self._level_rows = QFormLayout()
        self._level_rows.setVerticalSpacing(4)
        marks = row(
            label(tr("Marks from"), wrap=False),
            self.low,
            label(tr("to"), wrap=False),
            self.high,
            STRETCH,
        )
        weight = row(label(tr("Weight"), wrap=False), self.weight, self.share, STRETCH)
        scale = form()  # in a narrow window the weight goes under the marks
        scale.setHorizontalSpacing(0)
        marks.addSpacing(16)
        scale.addRow(panel(marks), panel(weight))
        parts = row(self.name, self.remove), self.description, scale, self._level_rows
        self.setLayout(column(card(column(*parts, spacing=6))))
        self._show_levels()

    def criterion(self) -> Criterion:
        texts = {
            mark: self.levels[mark].text().strip() for mark in self._marks() if mark in self.levels
        }
        weight = self.weight.value()
        return replace(
            self._loaded,
            name=self.name.text().strip(),
            description=self.description.toPlainText().strip(),
            low=self.low.value(),
            high=self.high.value(),
            anchors={mark: text for mark, text in texts.items() if text},
            weight=self._loaded.weight if weight == self._weight_shown else weight,
        )

    def boxes(self) -> list[QWidget]:
        """In the order in which Tab visits them."""
        levels = (self.levels[mark] for mark in sorted(self.levels, reverse=True))
        return [self.name, self.remove, self.description, self.low, self.high, self.weight, *levels]

    def _marks(self) -> list[int]:
        scale = range(self.low.value(), self.high.value() + 1)
        described = {*self._loaded.anchors, *(m for m, box in self.levels.items() if box.text())}
        kept = described | {self.low.value(), self.high.value()}
        return [mark for mark in scale if len(scale) <= _MOST_LEVELS or mark in kept]

    def _show_levels(self) -> None:
        """Lines off the scale are only hidden, so that a slip of the hand loses no words."""
        marks = self._marks()
        for mark in set(marks) - self.levels.keys():
            name = tr("What earns a mark of {mark}", mark=mark)
            box = line_box(name, name)
            box.setText(self._loaded.anchors.get(mark, ""))
            box.setCursorPosition(0)
            box.textChanged.connect(self.changed)
            self._level_rows.insertRow(sum(m > mark for m in self.levels), str(mark), box)
            self.levels[mark] = box
        for mark, box in self.levels.items():
            self._level_rows.setRowVisible(box, mark in marks)
        self.changed.emit()
