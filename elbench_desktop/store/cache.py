"""Replies that other runs have paid for. They are those runs' own calls, not a second copy."""

import asyncio
from collections.abc import Iterable

import msgspec
from sqlalchemy import select

from elbench_desktop.core.journal import Call
from elbench_desktop.store.database import Database
from elbench_desktop.store.ids import KEPT
from elbench_desktop.store.tables import calls, runs


class Cache:
    def __init__(self, database: Database, run_key: int, origins: Iterable[str]) -> None:
        """Holds the keys that start with one of `origins`, so that a miss costs nothing."""
        self._database = database
        self._keys: set[str] = set()
        self._wanted: set[str] = set()
        self._next_read: asyncio.Task[dict[str, bytes]] | None = None
        others = select(calls.c.cache_key).where(
            calls.c.run != run_key, calls.c.run.not_in(select(runs.c.key).where(~KEPT))
        )
        with database.reading() as connection:
            for origin in origins:
                own = others.where(calls.c.cache_key.between(origin, f"{origin}~"))
                self._keys.update(connection.scalars(own))

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    async def get(self, key: str) -> Call | None:
        """None when its run has been deleted meanwhile. Those who ask together share one read."""
        self._wanted.add(key)
        self._next_read = self._next_read or asyncio.create_task(self._read_wanted())
        found = (await asyncio.shield(self._next_read)).get(key)
        return msgspec.json.decode(found, type=Call) if found else None

    async def _read_wanted(self) -> dict[str, bytes]:
        wanted, self._wanted, self._next_read = self._wanted, set(), None
        return await asyncio.to_thread(self._read, wanted)

    def _read(self, keys: set[str]) -> dict[str, bytes]:
        rows = select(*calls.c["cache_key", "json"]).join(runs)
        # A restored run has late keys, however old it is.
        rows = rows.where(calls.c.cache_key.in_(keys), KEPT).order_by(runs.c.created, calls.c.key)
        with self._database.reading() as connection:  # the newest reply wins
            return {row[0]: row[1] for row in connection.execute(rows)}
