"""Where the panels are, and whether they are on show."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from elbench_desktop.core.language import tr

_VERSION = 1  # of a remembered layout
_SIDE = Qt.DockWidgetArea.RightDockWidgetArea
_SIDE_WIDTH = 400


class Docks:
    """At first three panels share one side as tabs, which leaves the results most of the width."""

    def __init__(
        self,
        window: QMainWindow,
        remembered: QByteArray,
        *,
        library: QWidget,
        experiment: QWidget,
        answer: QWidget,
        activity: QWidget,
    ) -> None:
        self._window = window
        self._layout = remembered
        self._shown = False
        self.library = self._dock("library", tr("Library"), library)
        self.experiment = self._dock("experiment", tr("Experiment"), experiment)
        self.answer = self._dock("answer", tr("Answer"), answer)
        self.activity = self._dock("activity", tr("Activity"), activity)
        self.all = (self.library, self.experiment, self.answer, self.activity)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomRightCorner, _SIDE)

    def _dock(self, name: str, title: str, content: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(name)
        dock.setWidget(content)
        dock.hide()
        return dock

    def layout(self) -> QByteArray:
        return self._window.saveState(_VERSION) if self._shown else self._layout

    def show(self) -> None:
        if not self._shown:
            self.reset()
            self._window.restoreState(self._layout, _VERSION)

    def hide(self) -> None:
        self._layout = self.layout()
        self._shown = False
        for dock in self.all:
            dock.hide()

    def reset(self) -> None:
        window = self._window
        self._shown = True
        for dock in self.all:
            dock.setFloating(False)
            below = dock is self.activity
            window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea if below else _SIDE, dock)
            dock.show()
        window.tabifyDockWidget(self.library, self.experiment)
        window.tabifyDockWidget(self.experiment, self.answer)
        self.library.raise_()
        window.resizeDocks([self.library], [_SIDE_WIDTH], Qt.Orientation.Horizontal)
        window.resizeDocks([self.activity], [1], Qt.Orientation.Vertical)

    def bring_forward(self, dock: QDockWidget) -> None:
        dock.show()
        dock.raise_()
