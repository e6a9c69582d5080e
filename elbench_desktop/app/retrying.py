"""Asking again for the answers that were cut off or never came, with more room."""

import dataclasses
import time

from msgspec import Struct

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Results
from elbench_desktop.engine.room import DEFAULT_ROOM, MORE_ROOM, rough_tokens

_LACKED_ROOM = (Status.CUT_OFF, Status.EMPTY)


class Retry(Struct, frozen=True):
    attempts: tuple[Attempt, ...]
    rooms: dict[str, int]  # the new output limit of each model that lacked room
    most_usd: float | None  # for the answers, without their marking; None when a price is unknown


def offer_retry(results: Results, max_tokens: int | None = None) -> Retry:
    plan = results.plan
    specs = {spec.id: spec for spec in plan.experiment.models}
    again = {
        attempt: outcome
        for attempt, outcome in results.outcomes.items()
        if outcome.grade.status in (*_LACKED_ROOM, Status.FAILED) and not outcome.usage.pasted
    }
    cramped = {a.model_id for a, outcome in again.items() if outcome.grade.status in _LACKED_ROOM}
    rooms = {name: max_tokens or _last_room(plan, specs[name]) * MORE_ROOM for name in cramped}
    rooms = {name: min(room, specs[name].max_output or room) for name, room in rooms.items()}
    # With no more room to give, a second go would only be cut off in the same place.
    rooms = {name: room for name, room in rooms.items() if room > _last_room(plan, specs[name])}
    attempts = sorted(
        a for a, o in again.items() if a.model_id in rooms or o.grade.status is Status.FAILED
    )
    most: float | None = 0.0
    for attempt in attempts:
        spec, item = specs[attempt.model_id], plan.items[attempt.position]
        sent = again[attempt].usage.input_tokens or item.long_input_tokens
        room = rooms.get(spec.id) or _last_room(plan, spec)
        if spec.price and most is not None:
            most += spec.price.of(sent or rough_tokens(item.prompt), room)
        elif not spec.simulated:
            most = None
    return Retry(tuple(attempts), rooms, most)


def with_more_room(plan: Plan, retry: Retry) -> Plan:
    notes = (
        tr(
            "Answers of {model} that were cut off were asked for again, with room for "
            "{room:,} tokens.",
            model=name,
            room=room,
        )
        for name, room in sorted(retry.rooms.items())
    )
    return dataclasses.replace(plan, rooms=plan.rooms | retry.rooms, notes=(*plan.notes, *notes))


def withdrawn_answers(results: Results, retry: Retry) -> dict[Attempt, Outcome]:
    waiting = Grade(status=Status.FAILED, reason=tr("It is waiting to be asked again."))
    return {a: Outcome(waiting, results.outcomes[a].usage, time.time()) for a in retry.attempts}


def _last_room(plan: Plan, spec: ModelSpec) -> int:
    room = plan.rooms.get(spec.id) or spec.max_tokens or DEFAULT_ROOM * MORE_ROOM
    return min(room, spec.max_output or room)
