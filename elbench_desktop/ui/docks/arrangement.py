"""Where the panels are, and whether they are on show."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.ui.widgets import scaled

_VERSION = 1  # of a remembered layout
_SIDE = Qt.DockWidgetArea.RightDockWidgetArea
_SIDE_WIDTH = 420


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

    def hides(self, control: QWidget | None) -> bool:
        """A panel behind another's tab is only moved out of sight, so Tab would go into it."""
        return control is not None and any(
            dock.isAncestorOf(control) and dock.visibleRegion().isEmpty() for dock in self.all
        )

    def list_in(self, menu: QMenu) -> None:
        """Each panel's entry brings it forward, with the keyboard in it."""
        for number, dock in enumerate(self.all, start=3):  # after the two pages
            menu.addAction(dock.windowTitle(), f"Ctrl+{number}", partial(self._enter, dock))
        menu.addSeparator()
        menu.addAction(tr("&Close this panel"), "Ctrl+W", self._close_focused)

    def _enter(self, dock: QDockWidget) -> None:
        if not self._shown:
            return
        self.bring_forward(dock)
        dock.activateWindow()
        for control in dock.findChildren(QWidget):
            takes_keys = control.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_keys and control.isVisible() and control.isEnabled():
                control.setFocus(Qt.FocusReason.TabFocusReason)
                return

    def _close_focused(self) -> None:
        for dock in self.all:
            if (focused := dock.focusWidget()) and focused.hasFocus():
                dock.close()
                return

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
        window.resizeDocks(
            [self.library],
            [min(scaled(_SIDE_WIDTH), window.width() // 3)],
            Qt.Orientation.Horizontal,
        )
        window.resizeDocks([self.activity], [1], Qt.Orientation.Vertical)

    def bring_forward(self, dock: QDockWidget) -> None:
        dock.show()
        dock.raise_()
