"""One process at a time runs an experiment. The system frees the lock if that process dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr


class RunLocks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def hold(self, run_key: int) -> Iterator[None]:
        lock = self._lock(run_key)
        try:
            lock.acquire(timeout=0.1)  # long enough to outlast someone's is_held()
        except Timeout:
            raise InputError(
                tr(
                    "This experiment is already running in another window or terminal. "
                    "Its answers are safe. Wait for it, or pause it there."
                )
            ) from None
        try:
            yield
        finally:
            lock.release()

    def is_held(self, run_key: int) -> bool:
        try:
            with self._lock(run_key).acquire(timeout=0):
                return False
        except Timeout:
            return True

    def any_held(self) -> bool:
        return any(self.is_held(int(path.stem)) for path in self._folder.glob("[0-9]*.lock"))

    def _lock(self, run_key: int) -> FileLock:
        return FileLock(self._folder / f"{run_key}.lock", thread_local=False)
