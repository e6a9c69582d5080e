"""Writes down, twice a second, whatever the open editors hold that is not saved."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol, cast

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from elbench_desktop.app.drafts import Drafts, Unsaved
from elbench_desktop.core.errors import InputError

_INTERVAL_MS = 500


class Editor(Protocol):
    """An open dialog needs only this method to have its drafts kept."""

    def unsaved(self) -> Unsaved | None: ...


class Autosave(QObject):
    def __init__(self, window: QWidget, drafts: Drafts, *always_open: Editor) -> None:
        super().__init__(window)
        self._window, self._drafts, self._always_open = window, drafts, always_open
        self._kept: dict[Editor, tuple[Path, Unsaved]] = {}
        self._failed: set[Path] = set()
        self._writer = ThreadPoolExecutor(1, "autosave")  # one, so that writes land in order
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.save)
        self._timer.start(_INTERVAL_MS)

    def adopt(self, editor: Editor, file: Path, unsaved: Unsaved) -> None:
        """`editor` has taken up a draft, whose file now follows it."""
        if editor in self._kept:
            self.discard(self._kept[editor][0])
        self._kept[editor] = file, unsaved

    def discard(self, file: Path) -> None:
        self._writer.submit(self._write, file, None)

    def save(self) -> None:
        if not self._timer.isActive():
            return
        now = {editor: unsaved for editor in self._editors() if (unsaved := editor.unsaved())}
        for editor in self._kept.keys() - now.keys():
            self.discard(self._kept.pop(editor)[0])
        for editor, unsaved in now.items():
            file, before = self._kept.get(editor) or (self._drafts.new_file(), None)
            if unsaved != before or file in self._failed:
                self._kept[editor] = file, unsaved
                self._writer.submit(self._write, file, unsaved)

    async def flush(self) -> bool:
        """Whether every draft is on the disk."""
        self.save()
        return await asyncio.wrap_future(self._writer.submit(lambda: not self._failed))

    async def stop(self) -> None:
        """The files stay as they are now, for the next start."""
        self.save()
        self._timer.stop()
        await self.flush()

    def _editors(self) -> Iterable[Editor]:
        yield from self._always_open
        for dialog in QApplication.topLevelWidgets():
            if hasattr(dialog, "unsaved") and dialog.isVisible() and self._owns(dialog):
                yield cast(Editor, dialog)

    def _owns(self, widget: QWidget | None) -> bool:
        return widget is not None and (widget is self._window or self._owns(widget.parentWidget()))

    def _write(self, file: Path, unsaved: Unsaved | None) -> None:
        try:
            self._drafts.write(file, unsaved)
        except (InputError, OSError, TypeError):
            if file not in self._failed:
                logging.getLogger(__name__).exception("A draft was not written")
            if unsaved:
                self._failed.add(file)
                return
        self._failed.discard(file)
