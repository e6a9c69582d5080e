"""Backing up and restoring from the window. Restoring works even if the library would not open."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from elbench_desktop.core.language import tr
from elbench_desktop.ui.dialogs import choose_file, choose_save_path
from elbench_desktop.ui.tasks import working


def _name_filter() -> str:
    return tr("Backups (*.zip)")


async def back_up(window: QMainWindow, home: Path) -> None:
    from elbench_desktop.app.transfer import backup

    name = time.strftime("elbench-backup-%Y-%m-%d.zip")
    if path := await choose_save_path(window, tr("Back up"), name, _name_filter()):
        runs = await working(window, tr("Backing up…"), lambda: backup.back_up(home, path))
        window.statusBar().showMessage(
            tr("Saved {path}. Runs in it: {count}.", path=path, count=runs)
        )


async def restore(window: QMainWindow, home: Path, let_go: Callable[[], None]) -> str | None:
    """What was restored, in words; None if the user cancelled."""
    from elbench_desktop.app.transfer import backup

    if not (path := await choose_file(window, tr("Restore from a backup"), _name_filter())):
        return None
    restored = await working(window, tr("Restoring…"), lambda: backup.restore(home, path, let_go))
    return restored.text
