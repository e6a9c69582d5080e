"""The rows that are appended for each attempt, and reading them back."""

from collections.abc import Callable, Container
from sys import intern
from typing import Any, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Table, select

from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.items import Role
from elbench_desktop.core.journal import Answer, Call, Callee, CallKey, Unfinished
from elbench_desktop.core.marks import grade_decoder
from elbench_desktop.core.runs import Attempt, Outcome, Usage
from elbench_desktop.store import tables

T = TypeVar("T")

_ROWS_AT_ONCE = 500


class _StoredOutcome(msgspec.Struct, gc=False):
    grade: msgspec.Raw
    usage: Usage
    timestamp: float


def row(run: int, attempt: Attempt, value: object) -> dict[str, Any]:
    return {"run": run, **attempt._asdict(), "json": msgspec.json.encode(value)}


def outcomes(connection: Connection, run: int) -> dict[Attempt, Outcome]:
    decode_rest, decode_grade = msgspec.json.Decoder(_StoredOutcome).decode, grade_decoder()

    def decode(json: bytes) -> Outcome:
        stored = decode_rest(json)
        return Outcome(decode_grade(bytes(stored.grade)), stored.usage, stored.timestamp)

    return _latest(connection, tables.grades, decode, tables.grades.c.run == run)


def answers(
    connection: Connection, run: int, *conditions: ColumnElement[bool]
) -> dict[Attempt, Answer]:
    decode = msgspec.json.Decoder(Answer).decode
    return _latest(connection, tables.answers, decode, tables.answers.c.run == run, *conditions)


@collection_paused()
def _latest(
    connection: Connection,
    log: Table,
    decode: Callable[[bytes], T],
    *conditions: ColumnElement[bool],
) -> dict[Attempt, T]:
    """Each attempt's last row."""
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
    waiting = {a: answer for a, answer in answers(connection, run).items() if a not in settled}
    return Unfinished(calls, waiting, frozenset(have_replied))
