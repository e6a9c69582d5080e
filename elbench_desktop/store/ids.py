"""Finding a run by its id. A deleted run has none: its id is free for another."""

from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, select, update

from elbench_desktop.store.tables import runs

KEPT = runs.c.deleted.is_(None)


def find(connection: Connection, run_id: str) -> Row[Any] | None:
    return connection.execute(select(runs).where(runs.c.id == run_id, KEPT)).first()


def free_id(connection: Connection, stem: str) -> str:
    names = (stem if number == 1 else f"{stem}.{number}" for number in count(1))
    return next(name for name in names if not find(connection, name))


def bring_back(connection: Connection, deleted: Row[Any]) -> Row[Any]:
    """Under its old id or, if that has been taken since, the id with a number."""
    back = update(runs).values(id=free_id(connection, deleted.id), deleted=None)
    return connection.execute(back.where(runs.c.key == deleted.key).returning(runs)).one()
