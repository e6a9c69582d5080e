"""The rows that are appended for each attempt, and reading them back."""

from collections.abc import Container
from sys import intern
from typing import Any, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Table, select

from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.items import Role
from elbench_desktop.core.journal import Answer, Call, Callee, CallKey, Unfinished
from elbench_desktop.core.runs import Attempt
from elbench_desktop.store import tables

T = TypeVar("T")

_ROWS_AT_ONCE = 500


def row(run: int, attempt: Attempt, value: object) -> dict[str, Any]:
    return {"run": run, **attempt._asdict(), "json": msgspec.json.encode(value)}


@collection_paused()
def latest(
    connection: Connection, log: Table, kind: type[T], *conditions: ColumnElement[bool]
) -> dict[Attempt, T]:
    """Each attempt's last row."""
    decode = msgspec.json.Decoder(kind).decode
    rows = connection.execute(
        select(*log.c["position", "model_id", "trial", "json"])
        .where(*conditions)
        .order_by(log.c.key)
    )
    return {
        Attempt(position, intern(model), trial): decode(json)
        for batch in rows.partitions(_ROWS_AT_ONCE)
        for position, model, trial, json in batch
    }


def unfinished(connection: Connection, run: int, settled: Container[Attempt]) -> Unfinished:
    calls: dict[CallKey, Call] = {}
    have_replied: set[Callee] = set()
    for call in connection.execute(select(tables.calls).where(tables.calls.c.run == run)):
        callee = Callee(Role(call.role), call.callee)
        have_replied.add(callee)
        attempt = Attempt(call.position, call.model_id, call.trial)
        if attempt not in settled:
            key = CallKey(attempt, callee, call.fingerprint, call.occurrence)
            calls[key] = msgspec.json.decode(call.json, type=Call)
    answers = latest(connection, tables.answers, Answer, tables.answers.c.run == run)
    waiting = {attempt: answer for attempt, answer in answers.items() if attempt not in settled}
    return Unfinished(calls, waiting, frozenset(have_replied))
