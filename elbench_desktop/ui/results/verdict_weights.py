"""Asking how much each module matters to the school."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QWidget

from elbench_desktop.core.decision import ModuleShare
from elbench_desktop.core.experiment import MOST_WEIGHT
from elbench_desktop.core.language import tr
from elbench_desktop.stats.school_weights import weights_caution
from elbench_desktop.ui.dialogs import accepted, question_dialog
from elbench_desktop.ui.widgets import STRETCH, button, label, panel, row


async def ask_weights(
    parent: QWidget, shares: Sequence[ModuleShare], weights: Mapping[str, float]
) -> dict[str, float] | None:
    """None if she cancels. Modules left at 1 are not named."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(18)
    for at, title in enumerate((tr("Module"), tr("Weight"), tr("Your share"), tr("Published"))):
        grid.addWidget(label(title, "strong", wrap=False), 0, at)
    boxes = {share.module_id: QDoubleSpinBox() for share in shares}
    own_shares = {share.module_id: label() for share in shares}
    for at, share in enumerate(shares, 1):
        box = boxes[share.module_id]
        box.setRange(0, MOST_WEIGHT)
        box.setValue(weights.get(share.module_id, 1))
        box.setAccessibleName(tr("Weight of {module}", module=share.title))
        published = label(f"{share.published:.0f}%", "muted")
        for place, cell in enumerate(
            (label(share.title), box, own_shares[share.module_id], published)
        ):
            grid.addWidget(cell, at, place)
    grid.setColumnStretch(0, 1)

    def reset() -> None:
        for box in boxes.values():
            box.setValue(1)

    def follow() -> None:
        total = sum(box.value() for box in boxes.values())
        save.setEnabled(total > 0)
        for module_id, box in boxes.items():
            own_shares[module_id].setText(f"{box.value() / total:.0%}" if total else "–")

    guide = tr(
        "A weight of 2 counts twice as much as 1, and 0 leaves a module out. "
        "Unsafe answers are shown whatever the weights."
    )
    dialog, save = question_dialog(
        parent,
        tr("Weight the modules for your school"),
        tr("Save weights"),
        label(guide),
        panel(grid),
        panel(row(button(tr("Back to the published weighting"), reset), STRETCH)),
        label(weights_caution(), "muted"),
    )
    for box in boxes.values():
        box.valueChanged.connect(follow)
    follow()
    if not await accepted(dialog):
        return None
    return {module_id: box.value() for module_id, box in boxes.items() if box.value() != 1}
