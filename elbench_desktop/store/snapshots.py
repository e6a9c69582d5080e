"""The results file in a backup: taking a copy, checking one, and adding its runs to the library."""

import sqlite3
import tempfile
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Column, Connection, Row, Table, insert, select
from sqlalchemy.exc import SQLAlchemyError

from elbench_desktop.core.errors import DamagedResults, InputError
from elbench_desktop.core.language import tr
from elbench_desktop.store import ids, tables
from elbench_desktop.store.database import FILE_NAME, Database
from elbench_desktop.store.library import Library
from elbench_desktop.store.locks import RunLocks
from elbench_desktop.store.migrations import MIGRATIONS
from elbench_desktop.store.removal import remove_runs
from elbench_desktop.store.tables import runs

FORMAT = len(MIGRATIONS) + 1

_OF_A_RUN = [table for table in tables.metadata.sorted_tables if "run" in table.c]
_LOGS = [table for table in _OF_A_RUN if "trial" in table.c]
_ROWS_AT_ONCE = 2000
_UNREADABLE = (DamagedResults, SQLAlchemyError, ValueError)


class Merged(NamedTuple):
    added: list[str]  # their ids here
    found: list[str]  # of those that were here already


def take_snapshot(home: Path, folder: Path) -> None:
    """The library at one moment, whatever is being written meanwhile, without deleted runs."""
    with closing(Database(home / FILE_NAME)) as database:
        database.copy_to(folder / FILE_NAME)
    with closing(Database(folder / FILE_NAME)) as copy:
        copy.write(lambda connection: remove_runs(connection, ~ids.KEPT)).result()


def is_whole(folder: Path) -> bool:
    try:
        with closing(Database(folder / FILE_NAME)) as database, database.reading() as connection:
            return bool(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok")
    except DamagedResults:
        return False


def is_usable_snapshot(folder: Path) -> bool:
    """It is whole, has every table, and each of its runs opens."""
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as raw:
            found = raw.execute("PRAGMA user_version").fetchone()[0]
        if not 0 < found <= FORMAT or not is_whole(folder):
            return False
        with closing(Database(folder / FILE_NAME)) as database, database.reading() as connection:
            for table in tables.metadata.sorted_tables:
                connection.execute(select(table).limit(1)).all()
        with closing(Library(folder)) as library:
            for info in library.all():
                library.results(info.id)
    except (sqlite3.Error, *_UNREADABLE):
        return False
    return True


def set_damaged_aside(home: Path) -> Path:
    """Move the results file to the folder returned. The runs that can still be read stay."""
    if RunLocks(home / "locks").any_held():
        raise InputError(
            tr("An experiment is running. Nothing was changed. Pause it, then restore again.")
        )
    folder = Path(tempfile.mkdtemp(prefix=time.strftime("damaged-%Y%m%d-"), dir=home))
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            (home / f"{FILE_NAME}{ending}").rename(folder / f"{FILE_NAME}{ending}")
    with (
        closing(Database(home / FILE_NAME)) as target,
        suppress(*_UNREADABLE),
        closing(Database(folder / FILE_NAME)) as source,
    ):
        for run in _kept_runs(source):
            with suppress(*_UNREADABLE):
                target.write(partial(add_run, source, run, {})).result()
    return folder


def merge(folder: Path, home: Path, moved: Mapping[str, str]) -> Merged:
    """Add the snapshot's runs, each wholly or not at all. `moved` gives files' new paths."""
    with (
        closing(Database(folder / FILE_NAME)) as source,
        closing(Database(home / FILE_NAME)) as target,
    ):
        found = [
            target.write(partial(add_run, source, run, moved)).result()
            for run in _kept_runs(source)
        ]
    return Merged([i for i, new in found if new], [i for i, new in found if not new])


def _kept_runs(database: Database) -> list[Row[Any]]:
    with database.reading() as connection:
        return list(connection.execute(select(runs).where(ids.KEPT).order_by(runs.c.key)))


def add_run(
    database: Database, run: Row[Any], moved: Mapping[str, str], target: Connection
) -> tuple[str, bool]:
    """The run's id in the target, and False if it was there with all that this copy holds."""
    with database.reading() as source:
        run = source.execute(select(runs).where(runs.c.key == run.key)).one()  # it may be running
        twins = select(runs).where(runs.c.created == run.created).order_by(runs.c.deleted)
        for twin in target.execute(twins).all():
            if all(_rows(source, log, run.key) <= _rows(target, log, twin.key) for log in _LOGS):
                is_back = twin.deleted is not None
                return (ids.bring_back(target, twin) if is_back else twin).id, is_back
        run_id = ids.free_id(target, run.id)
        new = insert(runs).values(run._asdict() | {"key": None, "id": run_id})
        key = target.execute(new.returning(runs.c.key)).scalar_one()
        used = select(tables.documents).join(tables.run_documents)
        for document in source.execute(used.where(tables.run_documents.c.run == run.key)):
            target.execute(insert(tables.documents).prefix_with("OR IGNORE"), document._asdict())
        for table in _OF_A_RUN:
            own = select(*_content(table)).where(table.c.run == run.key)
            for batch in source.execute(own.order_by(*table.primary_key)).partitions(_ROWS_AT_ONCE):
                rows = [row._asdict() | {"run": key} for row in batch]
                if table is tables.plans:
                    rows = [row | {"json": _relocated(row["json"], moved)} for row in rows]
                target.execute(insert(table), rows)
    return run_id, True


def _content(table: Table) -> list[Column[Any]]:
    return [column for column in table.c if column.name not in ("key", "run")]


def _rows(connection: Connection, log: Table, run: int) -> set[int]:
    """Hashes, so that a large run need not be held in memory."""
    columns = [c for c in _content(log) if c.name != "cache_key"]  # a shared copy has none
    rows = connection.execute(select(*columns).where(log.c.run == run))
    return {hash(tuple(row)) for row in rows}


def _relocated(json: bytes, moved: Mapping[str, str]) -> bytes:
    for old, new in moved.items():
        json = json.replace(msgspec.json.encode(old), msgspec.json.encode(new))
    return json
