"""Searching the text of a run's replies."""

from threading import Lock

import msgspec
from sqlalchemy import select

from elbench_desktop.core.journal import Answer
from elbench_desktop.core.runs import Attempt, RunInfo
from elbench_desktop.store.database import Database
from elbench_desktop.store.ids import KEPT
from elbench_desktop.store.tables import answers, runs

_ROWS_AT_ONCE = 200


def _folded(text: str) -> bytes:
    """The form in which texts are searched. Bytes take less room, and are quicker to scan."""
    return text.casefold().encode(errors="replace")


class ReplySearch:
    """Holds the replies in memory: SQLite folds no case beyond ASCII, and its word index finds
    no Chinese word of two characters. Each reply is read once, so it keeps up with a live run."""

    def __init__(self, database: Database, info: RunInfo) -> None:
        self._database, self._info = database, info
        self._texts: dict[Attempt, bytes] = {}
        self._last_key = 0
        self._reading = Lock()

    def is_for(self, info: RunInfo) -> bool:
        return (info.id, info.created) == (self._info.id, self._info.created)

    def catch_up(self) -> None:
        decode = msgspec.json.Decoder(Answer).decode
        run = select(runs.c.key).where(runs.c.id == self._info.id, KEPT).scalar_subquery()
        with self._reading, self._database.reading() as connection:
            # By way of the keys, or SQLite would sort the texts themselves.
            new = select(answers.c.key).where(answers.c.run == run, answers.c.key > self._last_key)
            rows = connection.execute(
                select(*answers.c["key", "position", "model_id", "trial", "json"])
                .where(answers.c.key.in_(new.correlate(None)))
                .order_by(answers.c.key)
            )
            for key, position, model_id, trial, json in rows.yield_per(_ROWS_AT_ONCE):
                turns = decode(json).transcript.turns
                said = "\n".join([turn.text for turn in turns if turn.speaker == "tested"])
                self._texts[Attempt(position, model_id, trial)] = _folded(said)
                self._last_key = key

    def containing(self, word: str) -> set[Attempt]:
        """As of the last `catch_up`."""
        wanted = _folded(word)
        with self._reading:
            return {attempt for attempt, text in self._texts.items() if wanted in text}
