"""Errors that nothing else catches: into the log file, without keys, and before the user."""

import asyncio
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from elbench_desktop.core.errors import UserError

_LOG_BYTES = 1_000_000
_OLDER_LOGS = 2

_log = logging.getLogger(__name__)


def present_error(parent: QWidget, error: BaseException) -> None:
    if not isinstance(error, UserError):
        _log.error("Unexpected error", exc_info=error)
    from elbench_desktop.ui.error_box import open_error_box  # not before the first paint

    open_error_box(parent, error)


class _WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        from elbench_desktop.core.secrets import without_credentials

        return without_credentials(super().format(record))


class _LogFile(logging.Handler):
    """Sets the file up for each record: they are rare, and the start must not wait for it."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self._file = file

    def emit(self, record: logging.LogRecord) -> None:
        from logging.handlers import RotatingFileHandler

        with suppress(OSError):  # opening the Library explains a folder that cannot be written
            self._file.parent.mkdir(parents=True, exist_ok=True)
            rotating = RotatingFileHandler(self._file, "a", _LOG_BYTES, _OLDER_LOGS, "utf-8")
            rotating.setFormatter(_WithoutKeys("%(asctime)s %(levelname)s %(name)s: %(message)s"))
            with closing(rotating):
                rotating.emit(record)


@contextmanager
def logging_to(home: Path) -> Iterator[None]:
    handler = _LogFile(home / "logs" / "elbench.log")
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        handler.close()


@contextmanager
def catching_errors(window: QWidget) -> Iterator[None]:
    """From slots, callbacks, forgotten tasks and worker threads."""
    loop = asyncio.get_running_loop()

    def report(error: BaseException | None) -> None:
        if isinstance(error, Exception):
            loop.call_soon_threadsafe(present_error, window, error)

    def from_loop(_: object, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if error is None or isinstance(error, ConnectionError):  # a dropped line is retried
            _log.warning("%s", context["message"], exc_info=error)
        else:
            report(error)

    before = sys.excepthook, threading.excepthook
    sys.excepthook = lambda _kind, error, _trace: report(error)
    threading.excepthook = lambda failure: report(failure.exc_value)
    loop.set_exception_handler(from_loop)
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = before
        loop.set_exception_handler(None)
