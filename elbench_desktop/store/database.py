"""The SQLite file: one thread writes, durably; any thread may read beside it."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from elbench_desktop.core.errors import DamagedResults, StorageError
from elbench_desktop.core.language import tr
from elbench_desktop.store.migrations import (
    MIGRATIONS,
    Migration,
    is_current,
    migrate,
    refuse_newer,
)

T = TypeVar("T")

FILE_NAME = "results.sqlite"

_BUSY_SECONDS = 60


class Database:
    def __init__(self, path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # sqlite3's own transactions leave out DDL and reads, so we say BEGIN ourselves.
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        self._writer = ThreadPoolExecutor(1, "sqlite")
        try:
            self._open(migrations)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, whatever is being written meanwhile."""
        with self._transaction("BEGIN") as connection:
            yield connection

    def write(self, change: Callable[[Connection], T]) -> Future[T]:
        """The future is done once the whole change is on disk."""

        def commit() -> T:
            with self._transaction("BEGIN IMMEDIATE") as connection:
                return change(connection)

        return self._writer.submit(commit)

    def copy_to(self, path: Path) -> None:
        """As it is at one moment, and without holding up the writer."""
        with self._explained(), self._engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    def let_go(self) -> None:
        """Close the file, so that it can be moved. The next use opens whatever is at the path."""
        self._engine.dispose()

    def close(self) -> None:
        self._writer.shutdown()
        self._engine.dispose()

    def _open(self, migrations: Sequence[Migration]) -> None:
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._engine.connect() as connection:
                refuse_newer(connection, self.path, migrations)
                if is_current(connection, migrations):
                    return
            # Changing the journal mode does not wait for a busy file, so openers take turns.
            from filelock import FileLock

            with FileLock(self.path.with_suffix(".lock")):
                with self._engine.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                self.write(lambda connection: migrate(connection, self.path, migrations)).result()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._explained(), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError, msgspec.DecodeError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if _is_damage(cause):
                raise DamagedResults(
                    tr(
                        "The results file {path} is damaged. It has been left as it is. Restore "
                        "it from a backup, or move it to another folder to start with an empty "
                        "library.",
                        path=self.path,
                    )
                ) from error
            if message := _explain(cause, self.path):
                raise StorageError(message) from error
            raise


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA journal_size_limit = 8000000")


def _code(cause: BaseException | None) -> int:
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF


def _is_damage(cause: BaseException | None) -> bool:
    broken = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return _code(cause) in broken or isinstance(cause, msgspec.DecodeError)


def _explain(cause: BaseException | None, path: Path) -> str | None:
    """Plain words for trouble with the disk or the file; None for a bug of ours."""
    code = _code(cause)
    if code == sqlite3.SQLITE_BUSY:
        return tr(
            "Another program is holding the results file {path}. Everything saved so far is "
            "safe. Close that program and try again.",
            path=path,
        )
    unwritable = (
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_READONLY,
    )
    if code in unwritable or isinstance(cause, OSError):
        return tr(
            "Results cannot be saved in {folder} ({cause}). Everything saved so far is safe. "
            "If the disk is full, free some space; otherwise check that you may write to that "
            "folder. Then continue.",
            folder=path.parent,
            cause=cause,
        )
    return None
