"""One window for each user and data folder. A second launch leaves it a note, and ends.

Notes are files in a folder that only this user can open, so no port is listened on.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject

_PATIENCE_SECONDS = 10
_LOOK_SECONDS = 0.05


class SingleWindow:
    def __init__(self, home: Path) -> None:
        user = os.environ.get("USERNAME", "") if sys.platform == "win32" else os.getuid()
        self._folder = home / f".window-{user}"
        self._lock = QLockFile(str(self._folder / "lock"))
        self._lock.setStaleLockTime(0)
        self._usable = False

    def handed_over(self, file: Path | None) -> bool:
        """True if an open window took over. Should it not answer, this launch opens its own."""
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._usable = sys.platform == "win32" or self._folder.stat().st_uid == os.getuid()
            return self._usable and not self._claim() and self._is_taken(self._note(file))
        except OSError:
            return False

    def listen(self, owner: QObject, take: Callable[[Path | None], None]) -> None:
        def read_notes() -> None:
            for note in sorted(self._folder.glob("*.note")):
                with suppress(OSError):  # its writer gave up waiting
                    name = os.fsdecode(note.read_bytes())
                    note.unlink()
                    take(Path(name) if name else None)

        if self._usable:
            QFileSystemWatcher([str(self._folder)], owner).directoryChanged.connect(read_notes)
            read_notes()

    def release(self) -> None:
        self._lock.unlock()

    def _claim(self) -> bool:
        # The system refuses to remove a lock whose process lives, whatever name or id it holds.
        lock = self._lock
        return lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))

    def _note(self, file: Path | None) -> Path:
        unfinished = self._folder / f"{time.time_ns()}-{os.getpid()}"
        unfinished.write_bytes(os.fsencode(file.resolve()) if file else b"")
        if sys.platform == "win32":  # only the program just started may bring a window forward
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        return unfinished.replace(unfinished.with_suffix(".note"))

    def _is_taken(self, note: Path) -> bool:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while note.exists():
            if self._claim() or time.monotonic() > deadline:  # it has closed, or it hangs
                note.unlink(missing_ok=True)
                return False
            time.sleep(_LOOK_SECONDS)
        return True
