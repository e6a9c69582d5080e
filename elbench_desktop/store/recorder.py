"""Saving a run as it goes. Whatever arrives during one commit shares the next."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlalchemy import Connection, Table, bindparam, insert, update

from elbench_desktop.core.journal import Answer, Call, CallKey
from elbench_desktop.core.runs import Attempt, Outcome, RunInfo
from elbench_desktop.store import logs, tables
from elbench_desktop.store.database import Database

_UPDATE_RUN = update(tables.runs).where(tables.runs.c.key == bindparam("run_key"))


@dataclass
class _Batch:
    rows: defaultdict[Table, list[dict[str, Any]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    run_fields: dict[str, Any] = field(default_factory=dict)
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Recorder:
    def __init__(self, database: Database, run_key: int) -> None:
        self._database = database
        self._run_key = run_key
        self._next: _Batch | None = None
        self._last: _Batch | None = None
        self._committing: asyncio.Task[None] | None = None
        self._error: Exception | None = None

    def add_call(self, key: CallKey, call: Call, cache_key: str | None) -> None:
        self._add(
            tables.calls,
            key.attempt,
            call,
            role=key.callee.role.value,
            callee=key.callee.model_id,
            fingerprint=key.fingerprint,
            occurrence=key.occurrence,
            cache_key=cache_key,
        )

    def set_spent(self, spent: float | None) -> None:
        self._batch().run_fields["cost_usd"] = spent

    def add_answer(self, attempt: Attempt, answer: Answer) -> None:
        self._add(tables.answers, attempt, answer)

    def add_outcome(self, attempt: Attempt, outcome: Outcome, done: int) -> None:
        self._add(tables.grades, attempt, outcome).run_fields["done"] = done

    def set_state(self, info: RunInfo) -> None:
        self._batch().run_fields.update(
            state=info.state.value,
            problem=info.problem,
            out_of_budget=info.out_of_budget,
            stopped_early=info.stopped_early,
        )

    async def saved(self) -> None:
        """Wait until all that was added is on disk."""
        if self._last:
            await self._last.ended.wait()
        if self._error:
            raise self._error

    def _add(self, table: Table, attempt: Attempt, value: object, **columns: object) -> _Batch:
        batch = self._batch()
        batch.rows[table].append(logs.row(self._run_key, attempt, value) | columns)
        return batch

    def _batch(self) -> _Batch:
        if self._next is None:
            self._next = self._last = _Batch()
            if self._committing is None:
                self._committing = asyncio.create_task(self._commit_all())
        return self._next

    async def _commit_all(self) -> None:
        while batch := self._next:
            self._next = None
            if self._error:  # or a mark might be kept whose answer was not
                batch.rows.clear()
                batch.run_fields.pop("done", None)
            try:
                await asyncio.wrap_future(self._database.write(partial(self._write, batch)))
            except Exception as error:  # raised to all who wait in saved()
                self._error = error
            batch.ended.set()
        self._committing = None

    def _write(self, batch: _Batch, connection: Connection) -> None:
        for table, rows in batch.rows.items():
            connection.execute(insert(table), rows)
        if batch.run_fields:
            connection.execute(_UPDATE_RUN, {"run_key": self._run_key, **batch.run_fields})
