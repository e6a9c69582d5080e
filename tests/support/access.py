"""What keeps a window from someone with a keyboard, a screen reader or large text."""

from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDockWidget,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QSlider,
    QTabBar,
    QTextEdit,
    QWidget,
)

ROOM = QSize(1366 - 16, 768 - 80)  # less a window's frame and a task bar
_COMPOSITE = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)
_CONTROLS = (*_COMPOSITE, QAbstractButton, QPlainTextEdit, QSlider, QTextEdit)


def faults(window):
    controls = _controls(window)
    stops = _tab_stops(window)
    found = [f"no name: {_title(each)}" for each in controls if not _name(each)]
    found += [f"Tab misses {_title(each)}" for each in controls if not _reached(each, stops)]
    found += [
        f"Tab goes back from {_title(one)} to {_title(other)}"
        for one, other in pairwise(stops)
        if _goes_back(one, other)
    ][1:]  # once round, it returns to the top
    found += [f"unseen focus: {_title(each)}" for each in stops if not _in_view(each, window)]
    found += [
        f"clipped: {_title(each)}"
        for each in controls
        if type(each) in (QPushButton, QCheckBox) and each.width() < each.sizeHint().width() - 8
    ]
    least = window.minimumSizeHint().expandedTo(window.minimumSize())
    if least.boundedTo(ROOM) != least:
        found.append(f"needs {least.width()}x{least.height()}")
    for area in window.findChildren(QScrollArea):
        if _in_view(area, window) and (excess := area.horizontalScrollBar().maximum()):
            found.append(f"scrolls sideways by {excess}")
    return found


def _ancestors(widget):
    while not widget.isWindow() and (widget := widget.parentWidget()):
        yield widget


def _in_view(widget, window):
    docks = [each for each in _ancestors(widget) if isinstance(each, QDockWidget)]
    behind = any(dock.visibleRegion().isEmpty() for dock in docks)
    return widget.window() is window and widget.isVisible() and not behind


def _controls(window):
    return [
        each
        for each in window.findChildren(QWidget)
        if isinstance(each, _CONTROLS)
        and _in_view(each, window)
        and each.isEnabled()
        and not isinstance(each, QHeaderView)
        and not each.objectName().startswith("qt_dockwidget")  # the View menu does their work
        and not any(isinstance(outer, _COMPOSITE) for outer in _ancestors(each))
    ]


def _name(control):
    if isinstance(control, QComboBox):  # Qt would offer the chosen entry as its name
        return control.accessibleName()
    return QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)


def _title(control):
    return f"{type(control).__name__} “{_name(control)}” in {type(control.parent()).__name__}"


def _tab_stops(window):
    """Where the real Tab key leads, until it comes round or is swallowed."""
    stops = []
    if not window.focusWidget():
        window.focusNextChild()
    while (focused := window.focusWidget()) and focused not in stops:
        stops.append(focused)
        QTest.keyClick(focused, Qt.Key_Tab)
    return [*stops, focused] if focused else []


def _reached(control, stops):
    if isinstance(control, QRadioButton):  # the arrow keys move within a group
        return any(isinstance(stop, QRadioButton) for stop in stops)
    only_shows = isinstance(control, QLineEdit) and control.isReadOnly()
    return only_shows or control in stops


def _goes_back(one, other):
    """Upwards in the same column, or leftwards in the same row."""

    def page(widget):
        pages = (QScrollArea, QDockWidget)
        return next((each for each in _ancestors(widget) if isinstance(each, pages)), None)

    a, b = (QRect(each.mapToGlobal(QPoint()), each.size()) for each in (one, other))
    before = b.bottom() < a.top() and b.left() <= a.right()
    beside = b.right() < a.left() and abs(b.center().y() - a.center().y()) < 4
    return page(one) is page(other) and (before or beside)
