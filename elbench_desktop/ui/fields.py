"""Settings while they are edited, and the controls that each edit one of them."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit

from elbench_desktop.ui.controls import drop_down, guard_from_wheel


class Fields(QObject):
    """Settings as a file spells them.

    A control writes only its own field, and only when the user changes it. So a field that no
    control shows is never dropped, and none is rounded by being shown.
    """

    changed = Signal()

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__()
        self.values = deepcopy(values)

    def get(self, name: str, default: Any = None) -> Any:
        found = self.values.get(name)
        return default if found is None else found

    def set(self, name: str, value: object) -> None:
        """None removes the field."""
        if value is None:
            self.values.pop(name, None)
        else:
            self.values[name] = value
        self.changed.emit()


def text_box(fields: Fields, name: str, placeholder: str = "") -> QLineEdit:
    box = QLineEdit(str(fields.get(name, "")))
    box.setPlaceholderText(placeholder)
    box.textChanged.connect(lambda text: fields.set(name, text.strip() or None))
    return box


class _NumberBox(QDoubleSpinBox):
    """A click selects a default in words, since no digit can be typed into the middle of one."""

    def __init__(self) -> None:
        super().__init__()
        self.lineEdit().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease and (
            self.text() == self.specialValueText()
        ):
            self.selectAll()
        return False


def number_box(
    fields: Fields,
    name: str,
    least: float,
    most: float,
    *,
    default: float | str,
    decimals: int = 0,
) -> QDoubleSpinBox:
    """A `default` in words stands one step below `least`, and leaves the field out."""
    box = _NumberBox()
    box.setDecimals(decimals)
    box.setMinimumWidth(130)
    guard_from_wheel(box)
    if isinstance(default, str):
        box.setSpecialValueText(default)
        box.setRange(least - 10**-decimals, most)
        default = box.minimum()
    else:
        box.setRange(least, most)
    box.setValue(fields.get(name, default))
    box.valueChanged.connect(
        lambda value: fields.set(name, None if value < least else value if decimals else int(value))
    )
    return box


def choice_box(
    fields: Fields, name: str, titles: Mapping[Any, str], *, default: object
) -> QComboBox:
    box, values = drop_down(), list(titles)
    box.addItems(list(titles.values()))

    def follow() -> None:
        box.setCurrentIndex(values.index(fields.get(name, default)))

    follow()
    fields.changed.connect(follow)
    box.activated.connect(lambda index: fields.set(name, values[index]))
    return box
