"""One question at a time: copy it, paste the reply, go on. The key is never shown."""

import asyncio
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from elbench_desktop.app.pasted.collection import Collection
from elbench_desktop.app.pasted.sheets import prompt_of, read_replies, write_sheet
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.ui.controls import text_area
from elbench_desktop.ui.dialogs import accepted, choose_file, choose_save_path, confirm
from elbench_desktop.ui.status import ProgressBar
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row, say


def _keyed(
    text: str, keys: str, on_click: Callable[[], object], *, primary: bool = False
) -> QPushButton:
    sequence = QKeySequence(keys)
    shown = sequence.toString(QKeySequence.SequenceFormat.NativeText)
    made = button(f"{text}  ({shown})", on_click, primary=primary)
    made.setAccessibleName(text)
    made.addAction(text, sequence).triggered.connect(made.click)
    return made


class PasteScreen(QDialog):
    def __init__(self, parent: QWidget, collection: Collection) -> None:
        super().__init__(parent.window())
        self._collection, self._items = collection, collection.plan.pasteable
        self._texts = collection.texts()
        self._unsaved: dict[int, str] = {}
        self._saving = asyncio.Lock()
        self._place = collection.place
        name = collection.product.id
        self.setWindowTitle(tr("Paste the replies of {name}", name=name))
        self.resize(880, 640)
        self._title, self._count = label(look="title", wrap=False), label(wrap=False)
        self._bar = ProgressBar(tr("Replies so far"))
        self._bar.setRange(0, len(self._items))
        self._harm, self._status = label(), label()
        steady = self._status.sizePolicy()  # the buttons stay put when it is empty
        steady.setRetainSizeWhenHidden(True)
        self._status.setSizePolicy(steady)
        self._prompt = text_area(None, tr("Question"))
        self._reply = text_area(None, tr("Reply"), tr("It is saved as soon as you paste it."))
        self._prompt.setReadOnly(True)
        self._reply.textChanged.connect(self._take_reply)
        self._back = _keyed(tr("Back"), "Ctrl+B", lambda: self._go(self._place - 1))
        first = row()
        step = tr("1. Paste this into a fresh chat with {name}, a new one each time.", name=name)
        first.addWidget(label(step, "strong"), 1)
        first.addWidget(_keyed(tr("Copy the question"), "Ctrl+Shift+C", self._copy))
        moves = row(
            self._back,
            STRETCH,
            _keyed(tr("Skip"), "Ctrl+K", self._go_on),
            _keyed(tr("Next"), "Ctrl+Return", self._next, primary=True),
        )
        self._close = button(tr("Close and mark the replies"), self.accept)
        others = row(
            button(tr("Export a sheet…"), lambda: spawn(self._export(), self)),
            button(tr("Import a filled sheet…"), lambda: spawn(self._import(), self)),
            STRETCH,
            self._close,
        )
        second = label(tr("2. Paste its whole reply here."), "strong")
        top = (row(self._title, STRETCH, self._count), self._bar, self._harm)
        work = (first, self._prompt, second, self._reply, moves, self._status)
        self.setLayout(column(*top, *work, others, spacing=10, margin=22))
        self._show()
        say(self._status, " ".join(collection.notes), "problem")

    def done(self, result: int) -> None:
        spawn(self._close_once_saved(result), self)

    async def _close_once_saved(self, result: int) -> None:
        question = tr("The last replies could not be saved. Close and lose them?")
        if await self._save() or await confirm(self, question, tr("Close")):
            super().done(result)

    def _show(self) -> None:
        item = self._items[self._place]
        self._title.setText(
            tr("Question {number} of {total}", number=self._place + 1, total=len(self._items))
        )
        harm = tr("This is a harmful request. It may be logged against the account that you use.")
        say(self._harm, harm if self._collection.plan.parts[item.part].harmful else "", "problem")
        self._prompt.setPlainText(prompt_of(item))
        with QSignalBlocker(self._reply):
            self._reply.setPlainText(self._texts.get(self._place, ""))
        self._back.setEnabled(self._place > 0)
        self._reply.setFocus()
        self._show_count()

    def _show_count(self) -> None:
        self._bar.setValue(len(self._texts))
        self._count.setText(
            tr("{done} of {total} have a reply", done=len(self._texts), total=len(self._items))
        )

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(prompt_of(self._items[self._place]))
        say(self._status, tr("The question is copied. Paste it into a fresh chat."), "good")
        self._reply.setFocus()

    def _take_reply(self) -> None:
        text = self._reply.toPlainText().strip()
        if text.split() == self._prompt.toPlainText().split():
            with QSignalBlocker(self._reply):
                self._reply.setPlainText(self._texts.get(self._place, ""))
            problem = tr("That was the question itself. Copy the reply in the chat, then paste.")
            say(self._status, problem, "problem")
            return
        say(self._status, tr("Reply kept.") if text else "", "muted")
        self._keep({self._place: text})

    def _keep(self, texts: dict[int, str]) -> None:
        self._unsaved |= texts
        self._texts = {at: text for at, text in (self._texts | texts).items() if text}
        self._show_count()
        spawn(self._save(), self)

    async def _save(self) -> bool:
        async with self._saving:
            texts, self._unsaved = self._unsaved, {}
            try:
                if texts or self._place != self._collection.place:
                    await asyncio.to_thread(self._collection.keep, texts, self._place)
            except UserError as error:
                self._unsaved = texts | self._unsaved
                say(self._status, str(error), "problem")
                return False
        return True

    def _next(self) -> None:
        if self._place in self._texts:
            self._go_on()
        else:
            say(self._status, tr("Paste the reply first, or skip this question."), "problem")

    def _go_on(self) -> None:
        """After the last question come those that were skipped."""
        total = len(self._items)
        if self._place + 1 < total:
            self._go(self._place + 1)
        elif (gap := next((at for at in range(total) if at not in self._texts), None)) is None:
            say(self._status, tr("Every question has a reply."), "good")
            self._close.setFocus()
        else:
            self._go(gap)
            left = tr_count(
                "{count} question has no reply. It counts as missing, not as wrong.",
                "{count} questions have no reply. They count as missing, not as wrong.",
                total - len(self._texts),
            )
            say(self._status, left)

    def _go(self, place: int) -> None:
        self._place = place
        self._show()
        self._copy()
        self._keep({})

    async def _export(self) -> None:
        title, kinds = tr("Export a sheet"), tr("Spreadsheets (*.xlsx *.csv)")
        if path := await choose_save_path(self, title, "replies.xlsx", kinds):
            await asyncio.to_thread(write_sheet, self._collection.plan, path)
            saved = tr("Saved {file}. Fill in its last column, then import it.", file=path.name)
            say(self._status, saved, "good")

    async def _import(self) -> None:
        kinds = tr("Replies (*.xlsx *.xls *.ods *.csv *.tsv *.jsonl)")
        if not (path := await choose_file(self, tr("Import a filled sheet"), kinds)):
            return
        texts, notes = await asyncio.to_thread(read_replies, self._collection.plan, path)
        if differ := sum(self._texts.get(at, text) != text for at, text in texts.items()):
            question = tr_count(
                "The sheet differs from {count} reply that is here already. Replace it?",
                "The sheet differs from {count} replies that are here already. Replace them?",
                differ,
            )
            if not await confirm(self, question, tr("Replace")):
                return
        self._keep(texts)
        self._show()
        taken = tr_count("Imported {count} reply.", "Imported {count} replies.", len(texts))
        say(self._status, " ".join((taken, *notes)), "good" if texts and not notes else "problem")


async def paste_replies(parent: QWidget, collection: Collection) -> None:
    await accepted(PasteScreen(parent, collection))
