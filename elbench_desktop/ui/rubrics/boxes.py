"""The text boxes of a rubric."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit


def line_box(name: str, example: str, on_change: Callable[[], object]) -> QLineEdit:
    box = QLineEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(example)
    box.textChanged.connect(lambda _: on_change())
    return box


def text_box(
    name: str, example: str, lines: int, on_change: Callable[[], object]
) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(example)
    box.setTabChangesFocus(True)
    box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 22)
    box.textChanged.connect(on_change)
    return box
