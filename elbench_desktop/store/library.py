"""Every stored run, by its id."""

import time
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, insert, select, update

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.journal import Unfinished
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.reviews import Entry, Review
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Results, RunInfo, RunState
from elbench_desktop.store import logs, plans, reviews
from elbench_desktop.store.cache import Cache
from elbench_desktop.store.database import FILE_NAME, Database
from elbench_desktop.store.ids import KEPT, bring_back, find, free_id
from elbench_desktop.store.locks import RunLocks
from elbench_desktop.store.recorder import Recorder
from elbench_desktop.store.removal import remove_runs
from elbench_desktop.store.reply_search import ReplySearch
from elbench_desktop.store.tables import answers, grades, runs

_Transcripts = Callable[[Collection[Attempt]], dict[Attempt, Transcript]]


class Library:
    def __init__(self, home: Path, shelf: str = "") -> None:
        """Runs on another `shelf` are kept apart from the user's results."""
        self.home = home
        self._database = Database(home / shelf / FILE_NAME)
        self._locks = RunLocks(home / shelf / "locks")

    def create(self, plan: Plan, run_id: str | None) -> RunInfo:
        """Store a new run. One that already has this id is kept, under the id with a number."""

        def write(connection: Connection) -> RunInfo:
            if run_id and (earlier := find(connection, run_id)):
                with self._locks.hold(earlier.key):
                    moved = update(runs).values(id=free_id(connection, run_id))
                    connection.execute(moved.where(runs.c.key == earlier.key))
            new = insert(runs).values(
                id=run_id or free_id(connection, time.strftime("%Y%m%d-%H%M%S")),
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

    def describe(
        self, run_id: str, *, name: str | None = None, tags: tuple[str, ...] | None = None
    ) -> RunInfo:
        def write(connection: Connection) -> RunInfo:
            row = _row(connection, run_id)
            encoded = row.tags if tags is None else msgspec.json.encode(tags)
            return self._info(_change(connection, row, name=name or row.name, tags=encoded))

        return self._database.write(write).result()

    def delete(self, run_id: str) -> RunInfo:
        """Hide it everywhere and free its id. Its rows stay until `remove_deleted`."""

        def write(connection: Connection) -> RunInfo:
            row = _row(connection, run_id)
            if self._locks.is_held(row.key):
                raise InputError(
                    tr("“{name}” is running, so it was not deleted. Pause it first.", name=row.name)
                )
            return self._info(_change(connection, row, deleted=time.time()))

        return self._database.write(write).result()

    def undelete(self, run_id: str, deleted: float | None) -> RunInfo:
        def write(connection: Connection) -> RunInfo:
            when = ~KEPT if deleted is None else runs.c.deleted == deleted
            wanted = select(runs).where(runs.c.id == run_id, when).order_by(runs.c.deleted.desc())
            if row := connection.execute(wanted).first():
                return self._info(bring_back(connection, row))
            raise InputError(tr("No recently deleted run has the id “{id}”.", id=run_id))

        return self._database.write(write).result()

    def has_deleted(self, before: float) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(select(runs.c.key).where(runs.c.deleted < before)) is not None

    def remove_deleted(self, before: float) -> list[RunInfo]:
        def write(connection: Connection) -> list[RunInfo]:
            due = connection.execute(select(runs).where(runs.c.deleted < before)).all()
            remove_runs(connection, runs.c.deleted < before)
            return [self._info(row) for row in due]

        return self._database.write(write).result()

    def all(self, *, deleted: bool = False) -> list[RunInfo]:
        """Newest first."""
        wanted = select(runs).where(~KEPT if deleted else KEPT)
        with self._database.reading() as connection:
            rows = connection.execute(wanted.order_by(runs.c.created.desc(), runs.c.key.desc()))
            return [self._info(row) for row in rows]

    def has(self, run_id: str) -> bool:
        with self._database.reading() as connection:
            return find(connection, run_id) is not None

    def info(self, run_id: str) -> RunInfo:
        with self._database.reading() as connection:
            return self._info(_row(connection, run_id))

    def results(self, run_id: str, *, with_documents: bool = False) -> Results:
        with self._database.reading() as connection:
            return self._results(connection, _row(connection, run_id), with_documents)

    @contextmanager
    def held_still(self, run_id: str) -> Iterator[tuple[Results, _Transcripts]]:
        """Its results and a reader of its answers, both as they are now, whatever happens next."""
        with self._database.reading() as connection:
            row = _row(connection, run_id)
            yield self._results(connection, row), partial(_transcripts, connection, row.key)

    def reviews(self, run_id: str, outcomes: Mapping[Attempt, Outcome]) -> dict[Attempt, Review]:
        with self._database.reading() as connection:
            return reviews.current(connection, _row(connection, run_id).key, outcomes)

    def add_review(self, run_id: str, attempt: Attempt, read: Transcript, entry: Entry) -> None:
        def write(connection: Connection) -> None:
            reviews.append(connection, _row(connection, run_id).key, attempt, read, entry)

        self._database.write(write).result()

    def experiment(self, run_id: str) -> Experiment:
        with self._database.reading() as connection:
            return plans.read_experiment(connection, _row(connection, run_id).key)

    def settings_mention(self, text: str) -> bool:
        """Those of any run, a deleted one too."""
        with self._database.reading() as connection:
            return plans.any_mentions(connection, text)

    def outcomes(self, run_id: str) -> dict[Attempt, Outcome]:
        with self._database.reading() as connection:
            return logs.outcomes(connection, _row(connection, run_id).key)

    def transcripts(
        self, run_id: str, attempts: Collection[Attempt] | None = None
    ) -> dict[Attempt, Transcript]:
        """Every answer of a run or, given `attempts`, their models' answers to their items."""
        with self._database.reading() as connection:
            return _transcripts(connection, _row(connection, run_id).key, attempts)

    def reply_search(self, info: RunInfo) -> ReplySearch:
        return ReplySearch(self._database, info)

    def unfinished(self, run_id: str, settled: Container[Attempt]) -> Unfinished:
        with self._database.reading() as connection:
            return logs.unfinished(connection, _row(connection, run_id).key, settled)

    def lock(self, run_id: str) -> AbstractContextManager[None]:
        return self._locks.hold(self._key(run_id))

    def recorder(self, run_id: str) -> Recorder:
        return Recorder(self._database, self._key(run_id))

    def cache(self, run_id: str, origins: Iterable[str]) -> Cache:
        return Cache(self._database, self._key(run_id), origins)

    def let_go(self) -> None:
        self._database.let_go()

    def close(self) -> None:
        self._database.close()

    def _key(self, run_id: str) -> int:
        with self._database.reading() as connection:
            return int(_row(connection, run_id).key)

    def _results(
        self, connection: Connection, row: Row[Any], with_documents: bool = False
    ) -> Results:
        plan = plans.read_plan(connection, row.key, with_documents=with_documents)
        outcomes = logs.outcomes(connection, row.key)
        own = reviews.current(connection, row.key, outcomes)
        return Results(self._info(row), plan, outcomes).reviewed(own)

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
            stopped_early=row.stopped_early and state is RunState.FINISHED,
            model_ids=tuple(msgspec.json.decode(row.model_ids)),
            tags=tuple(msgspec.json.decode(row.tags)),
            deleted=row.deleted,
            done=row.done,
            total=row.total,
            cost_usd=row.cost_usd,
        )


def _row(connection: Connection, run_id: str) -> Row[Any]:
    if row := find(connection, run_id):
        return row
    raise InputError(
        tr("No result has the id “{id}”. `elbench results list` shows them all.", id=run_id)
    )


def _change(connection: Connection, row: Row[Any], **values: object) -> Row[Any]:
    changed = update(runs).values(values).where(runs.c.key == row.key)
    return connection.execute(changed.returning(runs)).one()


def _transcripts(
    connection: Connection, run: int, attempts: Collection[Attempt] | None
) -> dict[Attempt, Transcript]:
    conditions = []
    if attempts is not None:
        conditions.append(answers.c.position.in_({one.position for one in attempts}))
        conditions.append(answers.c.model_id.in_({one.model_id for one in attempts}))
    found = logs.answers(connection, run, *conditions)
    return {attempt: answer.transcript for attempt, answer in found.items()}
