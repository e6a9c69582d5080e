"""The frame that each kind of test is edited in."""

from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.ui.controls import tick_box
from elbench_desktop.ui.fields import Fields
from elbench_desktop.ui.widgets import card, column, label


class Card(QWidget):
    """One entry under `tests`. While it is unticked it keeps its settings out of sight."""

    def __init__(self, workspace: Workspace, values: dict[str, Any]) -> None:
        super().__init__()
        self.workspace = workspace
        self.fields = Fields(values)

    def lay_out(
        self, title: str, purpose: str, settings: QLayout, always: QWidget | None = None
    ) -> None:
        """`always` stays in sight when the card is unticked."""
        body = QWidget()
        self.included = tick_box(title, False, body.setVisible)
        self.included.setProperty("look", "strong")
        self.included.setAccessibleDescription(purpose)
        parts = filter(None, (self.included, label(purpose, "muted"), always, body))
        frame = card(column(*parts, spacing=4))
        settings.setContentsMargins(0, 6, 0, 0)
        body.setLayout(settings)
        body.hide()
        self.setLayout(column(frame))

    def entry(self) -> dict[str, Any]:
        return dict(self.fields.values)

    def entries(self) -> list[dict[str, Any]]:
        return [self.entry()]

    def absorb(self, entry: dict[str, Any]) -> bool:
        """Take on the next entry of a file too, if this card can show both."""
        return False

    def check(self) -> None:
        """Raise InputError if the entry is incomplete."""

    def check_installed(self) -> None:
        """Raise InputError if this computer lacks the test's data."""

    def check_idle(self) -> None:
        """Raise InputError if the card, ticked or not, is still fetching its data."""
