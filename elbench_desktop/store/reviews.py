"""A teacher's entries. They are appended, and each holds for the very words that she read."""

from collections.abc import Mapping

import msgspec
from sqlalchemy import Connection, insert, select

from elbench_desktop.core.marks import Status, Transcript
from elbench_desktop.core.reviews import Entry, Review
from elbench_desktop.core.runs import Attempt, Outcome
from elbench_desktop.core.seeds import digest
from elbench_desktop.store import logs
from elbench_desktop.store.tables import answers, reviews


def append(
    connection: Connection, run: int, attempt: Attempt, read: Transcript, entry: Entry
) -> None:
    connection.execute(insert(reviews), logs.row(run, attempt, entry) | {"answer": _name(read)})


def current(
    connection: Connection, run: int, outcomes: Mapping[Attempt, Outcome]
) -> dict[Attempt, Review]:
    own = reviews.c.run == run
    rows = connection.execute(select(reviews).where(own).order_by(reviews.c.key)).all()
    if not rows:
        return {}
    reviewed = answers.c.position.in_(select(reviews.c.position).where(own))
    latest = logs.answers(connection, run, reviewed)
    found: dict[Attempt, Review] = {}
    for row in rows:
        attempt = Attempt(row.position, row.model_id, row.trial)
        outcome, answer = outcomes.get(attempt), latest.get(attempt)
        if not (outcome and answer) or outcome.grade.status is Status.FAILED:
            continue  # it is waiting to be asked again
        if row.answer == _name(answer.transcript):
            before = found.get(attempt) or Review(original=outcome.grade)
            found[attempt] = before.after(msgspec.json.decode(row.json, type=Entry))
    return {a: review for a, review in found.items() if review != Review(original=review.original)}


def _name(transcript: Transcript) -> str:
    return digest([(turn.speaker, turn.text) for turn in transcript.turns])
