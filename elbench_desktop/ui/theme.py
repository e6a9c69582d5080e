"""The look of the app, in light or dark as the system is."""

from string import Template
from typing import NamedTuple

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from elbench_desktop.core.paths import shipped


class Colours(NamedTuple):
    window: str
    surface: str
    stripe: str
    border: str
    edge: str  # round a box to type in
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    problem: str
    good: str
    tick: str  # the picture in a ticked box


LIGHT = Colours(
    window="#f3f5f8",
    surface="#ffffff",
    stripe="#f7f9fb",
    border="#d3d9e2",
    edge="#8591a1",
    text="#1b2430",
    muted="#586474",
    accent="#1f5fbf",
    on_accent="#ffffff",
    tint="#e4edfb",
    problem="#b3261e",
    good="#1b6e3c",
    tick="tick-light.svg",
)
DARK = Colours(
    window="#1b1f26",
    surface="#252b34",
    stripe="#2a313b",
    border="#414b59",
    edge="#768294",
    text="#e8ecf2",
    muted="#a3aebd",
    accent="#7fb0ff",
    on_accent="#0e1a2e",
    tint="#2b3b55",
    problem="#ff9c94",
    good="#7bd69c",
    tick="tick-dark.svg",
)


def colours() -> Colours:
    """The colours in use, for widgets that paint themselves."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.surface), QColor(scheme.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (scheme.surface, (role.Base, role.Button, role.ToolTipBase)),
        (scheme.stripe, (role.AlternateBase,)),
        (scheme.border, (role.Mid,)),
        (scheme.text, inks),
        (scheme.muted, (role.PlaceholderText,)),
        (scheme.accent, (role.Highlight, role.Link, role.Accent)),
        (scheme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.muted))
    return palette


def apply_theme(app: QApplication, scheme: Colours | None = None) -> None:
    if scheme is None:
        scheme = DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    app.setPalette(_palette(scheme))
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)
    size = font.pointSizeF()
    QDir.setSearchPaths("icons", [str(shipped("resources", "icons"))])
    sheet = Template(shipped("resources", "theme.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(
        sheet.substitute(scheme._asdict(), title=f"{size * 2:.0f}pt", heading=f"{size * 1.3:.0f}pt")
    )
