"""A rubric to fill in from the keyboard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QWidget

from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.reviews import OwnMark
from elbench_desktop.core.rubrics import Criterion, Rubric, criterion_label
from elbench_desktop.graders.rubric.reading import is_on_scale
from elbench_desktop.ui.widgets import STRETCH, column, label, row, scaled


class MarkBox(QLineEdit):
    def __init__(self, criterion: Criterion) -> None:
        super().__init__()
        self.criterion = criterion
        self.setAccessibleName(criterion_label(criterion.name))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(scaled(68))

    @property
    def mark(self) -> float | None:
        try:
            mark = float(self.text().replace(",", "."))
        except ValueError:
            return None
        return mark if is_on_scale(mark, self.criterion) else None

    @property
    def complete(self) -> bool:
        """No further digit could follow, as 0 can follow 1 on a scale to 10."""
        mark, scale = self.mark, self.criterion
        return mark is not None and scale.whole_marks and not 0 < mark * 10 <= scale.high


class RubricForm(QWidget):
    submitted = Signal()
    moved = Signal(QWidget)  # to this box, which should be in view

    def __init__(self, rubric: Rubric, earlier: OwnMark | None) -> None:
        super().__init__()
        self.boxes = [MarkBox(criterion) for criterion in rubric.criteria]
        self._jumped_to: MarkBox | None = None
        self.rules = [QCheckBox() for _ in rubric.must_not]
        parts: list[QWidget | QLayout] = [label(tr_title(rubric.title), "heading")]
        if rubric.brief:
            parts.append(label(tr_title(rubric.brief.strip()), "muted"))
        for box in self.boxes:
            box.textEdited.connect(lambda _, box=box: self._typed(box))
            box.returnPressed.connect(lambda box=box: self._entered(box))
            parts.append(_beside(box, _described(box.criterion)))
        if self.rules:
            parts.append(label(tr("Tick what the answer does. Any tick fails it."), "strong"))
        for tick, rule in zip(self.rules, map(tr_title, rubric.must_not), strict=True):
            tick.setAccessibleName(rule)
            parts.append(_beside(tick, column(label(rule))))
        self.setLayout(column(*parts, STRETCH, spacing=12, margin=4))
        if earlier:
            for box, mark in zip(self.boxes, earlier.marks, strict=False):
                box.setText(f"{mark:g}")
            for tick, broken in zip(self.rules, earlier.broken, strict=False):
                tick.setChecked(broken)

    def go_to(self, box: MarkBox) -> None:
        box.setFocus()
        box.selectAll()
        self.moved.emit(box)

    def unfilled(self) -> MarkBox | None:
        return next((box for box in self.boxes if box.mark is None), None)

    def _typed(self, box: MarkBox) -> None:
        self._jumped_to = None
        if box.complete:
            self._jumped_to = self.boxes[min(self.boxes.index(box) + 1, len(self.boxes) - 1)]
            self.go_to(self._jumped_to)

    def _entered(self, box: MarkBox) -> None:
        jumped_to, self._jumped_to = self._jumped_to, None
        if box is jumped_to and not box.text():
            return  # this Enter belongs to the mark just typed, which has moved on by itself
        if box.mark is not None and (unfilled := self.unfilled()):
            self.go_to(unfilled)
        else:
            self.submitted.emit()


def _described(criterion: Criterion) -> QLayout:
    anchors = (
        f"{mark}: {tr_title(meaning)}" for mark, meaning in sorted(criterion.anchors.items())
    )
    words = "\n".join(filter(None, (tr_title(criterion.description.strip()), *anchors)))
    title = tr(
        "{name} ({low} to {high})",
        name=criterion_label(criterion.name),
        low=criterion.low,
        high=criterion.high,
    )
    return column(label(title, "strong"), label(words), spacing=2)


def _beside(control: QWidget, words: QLayout) -> QLayout:
    line = row(control, words, spacing=10)
    line.setAlignment(control, Qt.AlignmentFlag.AlignTop)
    line.setStretch(1, 1)
    return line
