"""The controls that forms are made of. A `name` is what a screen reader calls one."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from elbench_desktop.ui.widgets import column, label, no_mnemonic, panel

Value = TypeVar("Value")
_TICKS_IN_A_ROW = 3


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
    for title, control in rows:
        control.setAccessibleName(title)
        layout.addRow(title, control)
    return layout


def folded(title: str, content: QWidget) -> QWidget:
    toggle = QToolButton()
    toggle.setText(title)
    toggle.setProperty("fold", True)
    toggle.setCheckable(True)
    toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def unfold(shown: bool) -> None:
        toggle.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)
        content.setVisible(shown)

    toggle.toggled.connect(unfold)
    unfold(False)
    return panel(column(toggle, content))


class BuiltWhenShown(QWidget):
    """For many controls that few users unfold: making and styling them holds up the window."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build, self._layout = build, column()
        self.setLayout(self._layout)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._layout.count():
            replace_widgets(self, [self._build()])


def line_box(name: str, example: str = "") -> QLineEdit:
    box = QLineEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(example)
    return box


def search_box(name: str, example: str = "") -> QLineEdit:
    box = line_box(name, example or name)
    box.setClearButtonEnabled(True)
    return box


def text_area(lines: int | None, name: str = "", example: str = "") -> QPlainTextEdit:
    """With None for `lines`, it takes the room that there is."""
    box = QPlainTextEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(example)
    box.setTabChangesFocus(True)
    if lines:
        box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 22)
    return box


class _WheelGuard(QObject):
    """Scrolling a page must not change the numbers that pass under the pointer."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()
        return True


def guard_from_wheel(*boxes: QWidget) -> None:
    for box in boxes:
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.installEventFilter(_WheelGuard(box))


def whole_number_box(least: int, most: int, value: int, name: str = "") -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setRange(least, most)
    box.setValue(value)
    guard_from_wheel(box)
    return box


def dollar_box(least: float = 0) -> QDoubleSpinBox:
    box = QDoubleSpinBox()
    box.setPrefix("$")
    box.setRange(least, 1_000_000)
    box.setMinimumWidth(110)
    guard_from_wheel(box)
    return box


def drop_down(name: str = "") -> QComboBox:
    """Long entries cannot widen it. Connect to `activated`: only users send it."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(12)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    guard_from_wheel(box)
    return box


def offer(box: QComboBox, choices: list[tuple[str, Any]]) -> None:
    """Set the titles and values on offer, keeping the one chosen."""
    if choices == [(box.itemText(i), box.itemData(i)) for i in range(box.count())]:
        return
    chosen = box.currentData()
    box.clear()
    for title, value in choices:
        box.addItem(title, value)
    box.setCurrentIndex(max(box.findData(chosen), 0))


def tick_box(text: str, ticked: bool, on_toggle: Callable[[bool], object]) -> QCheckBox:
    box = QCheckBox(no_mnemonic(text))
    box.setChecked(ticked)
    box.toggled.connect(on_toggle)
    return box


def explained(tick: QWidget, explanation: str) -> QVBoxLayout:
    words = label(explanation, "muted")
    words.setIndent(24)  # in line with the tick box's own text
    return column(tick, words, spacing=0)


def tick_grid(
    titles: Mapping[Value, str], ticked: Collection[Value], choose: Callable[[list[Value]], object]
) -> tuple[QWidget, dict[Value, QCheckBox]]:
    """`choose` is given all the ticked values whenever one changes."""

    def report(_: bool) -> None:
        choose([value for value, tick in ticks.items() if tick.isChecked()])

    ticks = {value: tick_box(title, value in ticked, report) for value, title in titles.items()}
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(4)
    for place, tick in enumerate(ticks.values()):
        grid.addWidget(tick, *divmod(place, _TICKS_IN_A_ROW))
    for place in range(_TICKS_IN_A_ROW):
        grid.setColumnStretch(place, 1)
    return panel(grid), ticks


@contextmanager
def disabled(control: QWidget) -> Iterator[None]:
    control.setEnabled(False)
    try:
        yield
    finally:
        if isValid(control):  # closing its window also ends the work
            control.setEnabled(True)


def replace_widgets(holder: QWidget, widgets: Iterable[QWidget]) -> None:
    layout = holder.layout()
    assert layout is not None
    while item := layout.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    last = _tab_stop_before(holder)
    for widget in widgets:
        layout.addWidget(widget)
        # Qt would put new controls at the very end of the keyboard's order.
        for stop in filter(_is_tab_stop, (widget, *widget.findChildren(QWidget))):
            if stop.window() is not holder.window():  # the list of a drop-down
                continue
            if last:
                QWidget.setTabOrder(last, stop)
            last = stop


def _is_tab_stop(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)


def _tab_stop_before(holder: QWidget) -> QWidget | None:
    widget = holder.previousInFocusChain()
    while widget and widget is not holder:
        if _is_tab_stop(widget) and not holder.isAncestorOf(widget):
            return widget if widget.window() is holder.window() else None
        widget = widget.previousInFocusChain()
    return None
