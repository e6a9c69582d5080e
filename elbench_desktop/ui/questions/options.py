"""The options of a choice question. Ticking one makes it the key."""

from functools import partial
from string import ascii_uppercase as LETTERS

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.ui.widgets import column, label, panel, row, scaled

_LONGEST_OPTION = 10_000_000  # Qt would cut the text at 32,767 characters


class Options(QWidget):
    edited = Signal(object, str)  # the texts, and the letters of the right ones

    def __init__(self) -> None:
        super().__init__()
        self._several = False
        self._ticks = [QCheckBox(letter) for letter in LETTERS]
        self._texts = [QLineEdit() for _ in LETTERS]
        self._lines = []
        for letter, tick, text in zip(LETTERS, self._ticks, self._texts, strict=True):
            tick.setAccessibleName(tr("{letter} is right", letter=letter))
            tick.setFixedWidth(scaled(44))
            tick.clicked.connect(partial(self._ticked, tick))
            text.setAccessibleName(tr("Option {letter}", letter=letter))
            text.setPlaceholderText(tr("Type an option"))
            text.setMaxLength(_LONGEST_OPTION)
            text.textEdited.connect(self._report)
            self._lines.append(panel(row(tick, text, spacing=2)))
        self.setLayout(column(*self._lines, label(tr("Tick what is right."), "muted"), spacing=3))

    def load(self, options: tuple[str, ...], key: str, several: bool) -> None:
        self._several = several
        for place, letter in enumerate(LETTERS):
            self._texts[place].setText(options[place] if place < len(options) else "")
            self._texts[place].setCursorPosition(0)
            self._ticks[place].setChecked(bool(options) and letter in key)
        self._show_lines(len(options))

    def _show_lines(self, filled: int) -> None:
        for place, line in enumerate(self._lines):
            line.setVisible(place <= max(filled, 1) or self._ticks[place].isChecked())

    def _ticked(self, tick: QCheckBox, *_: object) -> None:
        for other in self._ticks:
            if other is not tick and not self._several:
                other.setChecked(False)
        self._report()

    def _report(self) -> None:
        options = [text.text() for text in self._texts]
        while options and not options[-1]:
            options.pop()
        self._show_lines(len(options))
        ticks = zip(LETTERS, self._ticks, strict=True)
        self.edited.emit(tuple(options), "".join(name for name, tick in ticks if tick.isChecked()))
