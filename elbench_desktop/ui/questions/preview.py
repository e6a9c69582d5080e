"""What an import would keep, shown before it is kept."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QDialog, QLineEdit, QTabBar, QWidget

from elbench_desktop.app.banks import preview
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.inventory import Question, QuestionBank
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import form, tick_box
from elbench_desktop.ui.questions.corrections import Corrections
from elbench_desktop.ui.questions.table import AsAsked, QuestionTable
from elbench_desktop.ui.questions.words import key_text, tally
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import (
    STRETCH,
    button,
    column,
    label,
    panel,
    row,
    say,
    scaled,
    scrolling,
)

_KEY_CHARACTERS = 300


class Preview(QDialog):
    def __init__(self, parent: QWidget, source: Path | str) -> None:
        super().__init__(parent.window())
        self._source = source
        self.bank = QuestionBank((), ())
        self._reading: asyncio.Task[object] | None = None
        self._current = False  # whether `bank` follows the latest corrections
        self.setWindowTitle(tr("Check your questions"))
        self.resize(1100, 660)
        self.name = QLineEdit(source.stem if isinstance(source, Path) else tr("Pasted questions"))
        self._status, self._warnings, self._key = label(), label(), label()
        self._consent = tick_box(
            tr("I have checked: these questions hold no personal data about pupils"),
            False,
            lambda _: self._allow(),
        )
        self._corrections = Corrections()
        self._corrections.changed.connect(self._read_again)
        guesses = column(label(tr("How it was read"), "heading"), self._corrections, STRETCH)
        guesses.setContentsMargins(0, 0, 8, 0)  # clear of the scroll bar
        self._side = scrolling(panel(guesses))
        self._side.setFixedWidth(scaled(240))
        self._tabs = QTabBar()
        self._tabs.setExpanding(False)
        self._tabs.addTab(tr("Questions"))
        self._tabs.addTab(tr("Left out"))
        self._tabs.currentChanged.connect(self._list)
        self.table, self._asked = QuestionTable(), AsAsked()
        self.table.moved.connect(self._show_entry)
        self._asked.setMaximumHeight(self.fontMetrics().height() * 10)
        self._use = button(tr("Use these questions"), self.accept, primary=True)
        self._use.setDefault(True)
        listing = column(
            column(self._tabs, self.table, spacing=0),
            label(tr("What the model gets"), "strong"),
            self._asked,
            self._key,
        )
        layout = column(self._status, self._warnings, self._consent, self._corrections.doubts)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.addLayout(row(self._side, listing, spacing=14), 1)
        note = label(tr("The app keeps a copy. Your file is not changed."), "muted")
        naming, cancel = form((tr("Keep as"), self.name)), button(tr("Cancel"), self.reject)
        foot = row(naming, note, STRETCH, cancel, self._use)
        foot.setStretch(1, 100)  # before the gap gets any
        layout.addLayout(foot)
        self.setLayout(layout)
        note.setHidden(isinstance(source, str))
        for later in (self._warnings, self._consent, self._side):
            later.hide()
        self._read_again()

    def _read_again(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._current = False
        self._allow()
        say(self._status, tr("Reading the questions…"), "heading")
        self._reading = spawn(self._read(), self)

    async def _read(self) -> None:
        try:
            self.bank = await asyncio.to_thread(preview, self._source, self._corrections.hints)
        except UserError as error:
            self.bank = QuestionBank((), (), self.bank.reading)
            say(self._status, str(error), "problem")
        else:
            say(self._status, self._summary(), "heading")
            self._corrections.show_reading(self.bank.reading)
        reading = self.bank.reading
        say(self._warnings, "\n".join(reading.warnings), "problem")
        self._consent.setChecked(False)
        self._consent.setVisible(reading.personal_data)
        self._side.setVisible(bool(reading.encoding or reading.sheets))
        self._tabs.setTabText(0, tr("Questions ({count})", count=len(self.bank.items)))
        self._tabs.setTabText(1, tr("Left out ({count})", count=len(self.bank.skipped)))
        self._tabs.setCurrentIndex(0 if self.bank.items else 1)
        self._list()
        self._current = True
        self._allow()

    def _summary(self) -> str:
        text = tally(len(self.bank.items), len(self.bank.skipped))
        if self.bank.reading.ambiguities:
            return text + " " + tr("Please answer this first:")
        if not self.bank.items and self.bank.reading.sheets:
            return text + " " + tr("Say on the left what each column holds.")
        return text

    def _allow(self) -> None:
        reading = self.bank.reading
        settled = not reading.ambiguities and (
            self._consent.isChecked() or not reading.personal_data
        )
        self._use.setEnabled(self._current and bool(self.bank.items) and settled)

    def _list(self) -> None:
        left_out = self._tabs.currentIndex() == 1
        self.table.show_details(not left_out)
        self.table.show_entries(self.bank.skipped if left_out else self.bank.items)

    def _show_entry(self) -> None:
        entry = self.table.entry()
        self._asked.show_entry(entry)
        if not isinstance(entry, Question):
            later = tr("You can mend left-out rows afterwards, in the question editor.")
            say(self._key, later if entry else "", "muted")
        elif key := " ".join(key_text(entry).split())[:_KEY_CHARACTERS]:
            say(self._key, tr("Key, which the model never sees: {key}", key=key), "good")
        else:
            say(self._key, tr("This question has no key."), "muted")
