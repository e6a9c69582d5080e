"""A plan as rows. Its items are written once; its settings gain a row when they change."""

from typing import Any

import msgspec
from sqlalchemy import Connection, func, insert, select

from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.runs import Plan
from elbench_desktop.store import tables

_ITEMS_AT_ONCE = 500  # all at once would take several times the memory of the plan


class _Settings(msgspec.Struct):
    experiment: dict[str, Any]
    parts: dict[str, Part]
    rubrics: dict[str, Rubric]
    notes: tuple[str, ...]
    rooms: dict[str, int]
    reply_notes: tuple[str, ...] = ()
    to_the_end: bool = False


def write_plan(connection: Connection, run: int, plan: Plan) -> None:
    write_settings(connection, run, plan)
    for first in range(0, len(plan.items), _ITEMS_AT_ONCE):
        rows = [
            {"run": run, "position": position, "json": msgspec.json.encode(item)}
            for position, item in enumerate(plan.items[first : first + _ITEMS_AT_ONCE], first)
        ]
        connection.execute(insert(tables.items), rows)
    for digest, text in plan.documents.items():
        connection.execute(
            insert(tables.documents).prefix_with("OR IGNORE"), {"digest": digest, "text": text}
        )
        connection.execute(insert(tables.run_documents), {"run": run, "digest": digest})


def write_settings(connection: Connection, run: int, plan: Plan) -> None:
    settings = _Settings(
        plan.experiment.model_dump(mode="json"),
        plan.parts,
        plan.rubrics,
        plan.notes,
        plan.rooms,
        plan.reply_notes,
        plan.to_the_end,
    )
    connection.execute(insert(tables.plans), {"run": run, "json": msgspec.json.encode(settings)})


def read_experiment(connection: Connection, run: int) -> Experiment:
    return Experiment.model_validate(_read_settings(connection, run).experiment)


@collection_paused()
def read_plan(connection: Connection, run: int, *, with_documents: bool) -> Plan:
    settings, items = _read_settings(connection, run), tables.items.c
    rows = connection.scalars(select(items.json).where(items.run == run).order_by(items.position))
    return Plan(
        experiment=Experiment.model_validate(settings.experiment),
        parts=settings.parts,
        items=tuple(map(msgspec.json.Decoder(Item).decode, rows)),
        rubrics=settings.rubrics,
        notes=settings.notes,
        rooms=settings.rooms,
        reply_notes=settings.reply_notes,
        to_the_end=settings.to_the_end,
        documents=_read_documents(connection, run) if with_documents else {},
    )


def any_mentions(connection: Connection, text: str) -> bool:
    plans = tables.plans.c
    holds = func.instr(plans.json, text.encode()) > 0
    return connection.scalar(select(plans.key).where(holds).limit(1)) is not None


def _read_settings(connection: Connection, run: int) -> _Settings:
    plans = tables.plans.c
    latest = select(plans.json).where(plans.run == run).order_by(plans.key.desc()).limit(1)
    return msgspec.json.decode(connection.execute(latest).scalar_one(), type=_Settings)


def _read_documents(connection: Connection, run: int) -> dict[str, str]:
    used = select(tables.documents).join(tables.run_documents)
    rows = connection.execute(used.where(tables.run_documents.c.run == run))
    return {row.digest: row.text for row in rows}
