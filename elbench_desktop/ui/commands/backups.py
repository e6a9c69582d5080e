"""Backing up and restoring from the window. Restoring works even if the library would not open."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QMainWindow

from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import choose_file, choose_save_path

T = TypeVar("T")


def _backups() -> str:
    return tr("Backups (*.zip)")


async def back_up(window: QMainWindow, home: Path) -> None:
    from elbench_desktop.app.transfer import backup

    name = time.strftime("elbench-backup-%Y-%m-%d.zip")
    if path := await choose_save_path(window, tr("Back up"), name, _backups()):
        runs = await working(window, tr("Backing up…"), lambda: backup.back_up(home, path))
        window.statusBar().showMessage(
            tr("Saved {path}. Runs in it: {count}.", path=path, count=runs)
        )


async def restore(window: QMainWindow, home: Path, let_go: Callable[[], None]) -> str | None:
    """What was restored, in words; None if the user cancelled."""
    from elbench_desktop.app.transfer import backup

    if not (path := await choose_file(window, tr("Restore from a backup"), _backups())):
        return None
    restored = await working(window, tr("Restoring…"), lambda: backup.restore(home, path, let_go))
    return restored.text


async def working(window: QMainWindow, doing: str, work: Callable[[], T]) -> T:
    window.statusBar().showMessage(doing)
    try:
        return await asyncio.to_thread(work)
    finally:
        window.statusBar().clearMessage()
