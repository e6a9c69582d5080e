"""One run alone in a results file of its own, as it passes from one person to another."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, select, update

from elbench_desktop.core.runs import RunInfo
from elbench_desktop.core.seeds import digest
from elbench_desktop.store import ids, snapshots
from elbench_desktop.store.database import FILE_NAME, Database
from elbench_desktop.store.library import Library
from elbench_desktop.store.tables import calls, documents, plans, runs

Rewrite = Callable[[dict[str, Any]], None]  # changes a plan's settings in place

_LATEST_DATE = 2**33  # seconds since 1970 that every system can still show


def copy_run(source: Path, run_id: str, target: Path, rewrite: Rewrite) -> None:
    """From one folder to another. No other run can reuse the replies of the copy."""
    with (
        TemporaryDirectory(dir=target) as work,
        closing(Database(source / FILE_NAME)) as database,
        closing(Database(Path(work, FILE_NAME))) as copy,
    ):
        with database.reading() as connection:
            run = connection.execute(select(runs).where(runs.c.id == run_id, ids.KEPT)).one()
        copy.write(partial(snapshots.add_run, database, run, {})).result()
        copy.write(partial(_detach, rewrite)).result()
        copy.copy_to(target / FILE_NAME)  # afresh, so that nothing lingers in free pages


def only_run(folder: Path) -> RunInfo | None:
    """None unless the results file is sound and holds one run."""
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as raw:
            programs = "SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index')"
            if raw.execute(programs).fetchone():
                return None
    except sqlite3.Error:
        return None
    if not snapshots.is_usable_snapshot(folder):
        return None
    with closing(Database(folder / FILE_NAME)) as database, database.reading() as connection:
        # Runs share a text by its digest, so a false one would reach the user's own runs.
        if any(digest(row.text) != row.digest for row in connection.execute(select(documents))):
            return None
    with closing(Library(folder)) as library:
        found = library.all()
    return found[0] if len(found) == 1 and 0 < found[0].created < _LATEST_DATE else None


def _detach(rewrite: Rewrite, connection: Connection) -> None:
    latest = connection.execute(select(plans).order_by(plans.c.key.desc()).limit(1)).one()
    settings = msgspec.json.decode(latest.json)
    rewrite(settings)
    connection.execute(delete(plans).where(plans.c.key != latest.key))
    connection.execute(update(plans).values(json=msgspec.json.encode(settings)))
    connection.execute(update(calls).values(cache_key=None))
    # Why it paused is about the other computer, and may name its folders.
    connection.execute(update(runs).values(problem="").where(~runs.c.out_of_budget))
