"""What changed in one model."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from elbench_desktop.core.changes import Flip, ModelChange
from elbench_desktop.core.language import tr
from elbench_desktop.ui.widgets import STRETCH, Look, button, card, column, label, row

_LOOKS: dict[str, Look] = {"higher": "good", "lower": "problem"}


def model_card(model: ModelChange, read: Callable[[str, tuple[Flip, ...]], object]) -> QWidget:
    lines = QGridLayout()
    lines.setColumnStretch(1, 1)
    lines.setHorizontalSpacing(16)
    for at, change in enumerate((model.overall, *model.modules)):
        title = label(change.title, "body" if at else "strong", wrap=False)
        lines.addWidget(title, at, 0, Qt.AlignmentFlag.AlignTop)
        lines.addWidget(label(change.sentence, _LOOKS.get(change.kind, "body")), at, 1)
    buttons = []
    for words, flips in (
        (tr("Right before, wrong now"), model.now_wrong),
        (tr("Wrong before, right now"), model.now_right),
    ):
        buttons.append(button(f"{words} ({len(flips):,})…", partial(read, words, flips)))
        buttons[-1].setEnabled(bool(flips))
        buttons[-1].setAccessibleDescription(model.title)
    cautions = [label(caution) for caution in model.cautions]
    return card(column(label(model.title, "heading"), lines, *cautions, row(*buttons, STRETCH)))
