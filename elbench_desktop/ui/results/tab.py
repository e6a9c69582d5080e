"""What the result tabs share: each draws the latest figures, and only while it is visible."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.latest import Latest


class ResultTab(QWidget):
    answer_chosen = Signal(object)  # an Attempt
    scope_chosen = Signal(object)  # a Scope, or None for every answer

    def __init__(self) -> None:
        super().__init__()
        self.work = Latest(self)
        self._figures: Figures | None = None
        self._stale = False

    def show_figures(self, figures: Figures) -> None:
        self._figures = figures
        self._refresh()

    def redo(self) -> None:
        """The user asked for something else, so the work under way is of no use."""
        self.work.drop()
        self._refresh()

    def forget(self) -> None:
        self._figures = None
        self.work.drop()
        self.empty()

    def draw(self, figures: Figures) -> None:
        """Request from `self.work` what the tab needs of `figures`."""
        raise NotImplementedError

    def empty(self) -> None:
        raise NotImplementedError

    def picture_parts(self) -> list[QWidget]:
        """What to save as a PNG, where the report has no chart of what the tab shows."""
        return []

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._refresh()

    def _refresh(self) -> None:
        self._stale = not self.isVisible()
        if self._figures and not self._stale:
            self.draw(self._figures)
