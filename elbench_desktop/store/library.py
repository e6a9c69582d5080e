"""Every stored run, by its id."""

import time
from collections.abc import Container, Iterable, Mapping
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, insert, select, update

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.journal import Answer, Unfinished
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Results, RunInfo, RunState
from elbench_desktop.store import logs, plans
from elbench_desktop.store.cache import Cache
from elbench_desktop.store.database import Database
from elbench_desktop.store.locks import RunLocks
from elbench_desktop.store.recorder import Recorder
from elbench_desktop.store.tables import answers, grades, runs


class Library:
    def __init__(self, home: Path, shelf: str = "") -> None:
        """Runs on another `shelf` are kept apart from the user's results."""
        self.home = home
        self._database = Database(home / shelf / "results.sqlite")
        self._locks = RunLocks(home / shelf / "locks")

    def create(self, plan: Plan, run_id: str | None) -> RunInfo:
        """Store a new run. One that already has this id is kept, under the id with a number."""

        def write(connection: Connection) -> RunInfo:
            if run_id and (earlier := _find(connection, run_id)):
                with self._locks.hold(earlier.key):
                    moved = update(runs).values(id=_free_id(connection, run_id))
                    connection.execute(moved.where(runs.c.key == earlier.key))
            new = insert(runs).values(
                id=run_id or _free_id(connection, time.strftime("%Y%m%d-%H%M%S")),
                name=plan.experiment.name,
                created=time.time(),
                state=RunState.PAUSED.value,
                problem="",
                model_ids=msgspec.json.encode([model.id for model in plan.experiment.models]),
                total=plan.attempt_count,
                done=0,
                cost_usd=0.0,
            )
            row = connection.execute(new.returning(runs)).one()
            plans.write_plan(connection, row.key, plan)
            return self._info(row)

        return self._database.write(write).result()

    def revise(
        self, run_id: str, plan: Plan, outcomes: Mapping[Attempt, Outcome] | None = None
    ) -> None:
        """Store changed settings, with the outcomes that they overturn. The items stay frozen."""

        def write(connection: Connection) -> None:
            key = _row(connection, run_id).key
            plans.write_settings(connection, key, plan)
            if outcomes:
                connection.execute(insert(grades), [logs.row(key, *o) for o in outcomes.items()])
                paused = update(runs).values(state=RunState.PAUSED.value)
                connection.execute(paused.where(runs.c.key == key))

        self._database.write(write).result()

    def all(self) -> list[RunInfo]:
        """Newest first."""
        with self._database.reading() as connection:
            rows = connection.execute(select(runs).order_by(runs.c.key.desc()))
            return [self._info(row) for row in rows]

    def has(self, run_id: str) -> bool:
        with self._database.reading() as connection:
            return _find(connection, run_id) is not None

    def info(self, run_id: str) -> RunInfo:
        with self._database.reading() as connection:
            return self._info(_row(connection, run_id))

    def results(self, run_id: str, *, with_documents: bool = False) -> Results:
        with self._database.reading() as connection:
            row = _row(connection, run_id)
            plan = plans.read_plan(connection, row.key, with_documents=with_documents)
            return Results(self._info(row), plan, _outcomes(connection, row.key))

    def experiment(self, run_id: str) -> Experiment:
        with self._database.reading() as connection:
            return plans.read_experiment(connection, _row(connection, run_id).key)

    def outcomes(self, run_id: str) -> dict[Attempt, Outcome]:
        with self._database.reading() as connection:
            return _outcomes(connection, _row(connection, run_id).key)

    def transcripts(self, run_id: str, position: int | None = None) -> dict[Attempt, Transcript]:
        """Every answer of a run, or those to one item."""
        with self._database.reading() as connection:
            conditions = [answers.c.run == _row(connection, run_id).key]
            if position is not None:
                conditions.append(answers.c.position == position)
            found = logs.latest(connection, answers, Answer, *conditions)
        return {attempt: answer.transcript for attempt, answer in found.items()}

    def unfinished(self, run_id: str, settled: Container[Attempt]) -> Unfinished:
        with self._database.reading() as connection:
            return logs.unfinished(connection, _row(connection, run_id).key, settled)

    def lock(self, run_id: str) -> AbstractContextManager[None]:
        return self._locks.hold(self._key(run_id))

    def recorder(self, run_id: str) -> Recorder:
        return Recorder(self._database, self._key(run_id))

    def cache(self, run_id: str, origins: Iterable[str]) -> Cache:
        return Cache(self._database, self._key(run_id), origins)

    def close(self) -> None:
        self._database.close()

    def _key(self, run_id: str) -> int:
        with self._database.reading() as connection:
            return int(_row(connection, run_id).key)

    def _info(self, row: Row[Any]) -> RunInfo:
        state, problem = RunState(row.state), row.problem
        if state is RunState.RUNNING and not self._locks.is_held(row.key):
            state = RunState.PAUSED
            problem = tr("It was interrupted. Every saved answer is safe, and it can continue.")
        return RunInfo(
            id=row.id,
            name=row.name,
            created=row.created,
            state=state,
            problem=problem,
            out_of_budget=row.out_of_budget,
            model_ids=tuple(msgspec.json.decode(row.model_ids)),
            done=row.done,
            total=row.total,
            cost_usd=row.cost_usd,
        )


def _find(connection: Connection, run_id: str) -> Row[Any] | None:
    return connection.execute(select(runs).where(runs.c.id == run_id)).first()


def _row(connection: Connection, run_id: str) -> Row[Any]:
    if row := _find(connection, run_id):
        return row
    raise InputError(
        tr("No result has the id “{id}”. `elbench results list` shows them all.", id=run_id)
    )


def _free_id(connection: Connection, stem: str) -> str:
    names = (stem if number == 1 else f"{stem}.{number}" for number in count(1))
    return next(name for name in names if not _find(connection, name))


def _outcomes(connection: Connection, run: int) -> dict[Attempt, Outcome]:
    return logs.latest(connection, grades, Outcome, grades.c.run == run)
