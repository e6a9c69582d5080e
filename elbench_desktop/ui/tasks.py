"""Coroutines started by widgets. None outlives its widget, and none fails in silence."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QWidget
from shiboken6 import isValid

from elbench_desktop.ui.errors import present_error

T = TypeVar("T")


def spawn(coroutine: Coroutine[Any, Any, object], owner: QWidget) -> asyncio.Task[object]:
    """Run `coroutine` on the window's loop until it ends or `owner` is destroyed."""
    task = asyncio.ensure_future(coroutine)
    connection = owner.destroyed.connect(lambda: task.cancel())  # also keeps the task alive

    def finish(_: object) -> None:
        error = None if task.cancelled() else task.exception()
        if isValid(owner):
            QObject.disconnect(connection)
            if error is not None:
                present_error(owner, error)
        elif error is not None:
            logging.getLogger(__name__).error("Error after its window closed", exc_info=error)

    task.add_done_callback(finish)
    return task


async def working(window: QMainWindow, doing: str, work: Callable[[], T]) -> T:
    """Run `work` in a thread, while the status bar says what it is `doing`."""
    window.statusBar().showMessage(doing)
    try:
        return await asyncio.to_thread(work)
    finally:
        window.statusBar().clearMessage()


async def cancel_all() -> None:
    """Cancel every other task and wait for its cleanup, during which widgets may start more."""
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
