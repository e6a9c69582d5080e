"""Small building blocks. Whatever text they are given stays text, never markup."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Look = Literal["body", "title", "heading", "strong", "muted", "problem", "good"]
STRETCH = None  # in a row or column: the place that takes up spare room
_USUAL_POINTS = 10
_WINDOW_FRAME = QSize(16, 48)


def scaled(pixels: int) -> int:
    """A width that suits text of the usual size, grown to suit the user's."""
    return round(pixels * max(QApplication.font().pointSizeF() / _USUAL_POINTS, 1))


def fit_to_screen(window: QWidget) -> None:
    """Grow a window that was given a size along with the text, but never past the screen."""
    if window.testAttribute(Qt.WidgetAttribute.WA_Resized):
        wanted = QSize(scaled(window.width()), scaled(window.height()))
        window.resize(wanted.boundedTo(window.screen().availableSize() - _WINDOW_FRAME))


def label(text: str = "", look: Look = "body", *, wrap: bool = True) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    widget.setProperty("look", look)
    widget.setText(text)
    return widget


def say(widget: QLabel, text: str, look: Look = "body") -> None:
    """Change a label's text and look. An empty label takes no room."""
    widget.setText(text)
    widget.setHidden(not text)
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().polish(widget)


def narrowable(words: QLabel) -> QLabel:
    """A long name with no spaces must not widen the page."""
    words.setMinimumWidth(1)
    return words


def hint(text: str) -> QLabel:
    """What an empty panel shows."""
    widget = label(text, "muted")
    widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    widget.setMargin(16)
    return widget


def plain_tooltip(text: str) -> str:
    """Tooltips guess whether their text is markup, so they get escaped markup."""
    import html  # not before the first paint

    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>'


def no_mnemonic(text: str) -> str:
    """Buttons, tabs and menus read & as a shortcut."""
    return text.replace("&", "&&")


def button(text: str, on_click: Callable[[], object], *, primary: bool = False) -> QPushButton:
    widget = QPushButton(no_mnemonic(text))
    widget.setProperty("primary", primary)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    return widget


def _filled(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...]) -> None:
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: QWidget | QLayout | None, spacing: int = 8) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    _filled(layout, parts)
    return layout


def column(*parts: QWidget | QLayout | None, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    _filled(layout, parts)
    return layout


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    layout.setContentsMargins(14, 12, 14, 12)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setWidget(content)
    return area
