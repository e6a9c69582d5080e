"""Bringing a results file of any earlier format up to the current one."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from elbench_desktop.core.errors import StorageError
from elbench_desktop.core.language import tr
from elbench_desktop.store.tables import metadata

Migration = Callable[[Connection], None]

# MIGRATIONS[0] takes format 1 to format 2, and so on. Append only, and use plain SQL:
# `tables` describes the newest format alone.
MIGRATIONS: tuple[Migration, ...] = ()


def is_current(connection: Connection, migrations: Sequence[Migration]) -> bool:
    return _format_of(connection) == len(migrations) + 1


def refuse_newer(connection: Connection, path: Path, migrations: Sequence[Migration]) -> None:
    if _format_of(connection) > len(migrations) + 1:
        raise StorageError(
            tr(
                "Your results in {path} were saved by a newer version of ELBench Desktop. "
                "They are safe and unchanged. Install the newest version to open them.",
                path=path,
            )
        )


def migrate(connection: Connection, path: Path, migrations: Sequence[Migration]) -> None:
    """Call inside a write transaction, so that it happens wholly and in one process only."""
    found, current = _format_of(connection), len(migrations) + 1
    if found >= current:
        return
    if found == 0:
        metadata.create_all(connection)
    else:
        _back_up(path, path.with_name(f"{path.stem}.format-{found}.backup{path.suffix}"))
        for migration in migrations[found - 1 :]:
            migration(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {current}")


def _format_of(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def _back_up(path: Path, copy: Path) -> None:
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
