"""The current schema. Calls, answers and grades are appended; an attempt's last row counts."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _run() -> Column[int]:
    return Column("run", ForeignKey("runs.key", ondelete="CASCADE"), nullable=False)


def _attempt_log(name: str, *columns: Column[Any]) -> Table:
    return Table(
        name,
        metadata,
        Column("key", Integer, primary_key=True),
        _run(),
        Column("position", Integer, nullable=False),
        Column("model_id", Text, nullable=False),
        Column("trial", Integer, nullable=False),
        *columns,
        Column("json", LargeBinary, nullable=False),
    )


runs = Table(
    "runs",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("created", Float, nullable=False),
    Column("state", Text, nullable=False),
    Column("problem", Text, nullable=False),
    Column("out_of_budget", Boolean, nullable=False, default=False),
    Column("stopped_early", Boolean, nullable=False, default=False),
    Column("model_ids", LargeBinary, nullable=False),
    Column("total", Integer, nullable=False),
    # Kept in step by each commit, so that the library lists without counting.
    Column("done", Integer, nullable=False),
    Column("cost_usd", Float),
    Column("tags", LargeBinary, nullable=False, default=b"[]"),
    Column("deleted", Float),  # when; until it is removed, it can be brought back
    sqlite_autoincrement=True,
)

plans = Table(
    "plans",
    metadata,
    Column("key", Integer, primary_key=True),
    _run(),
    Column("json", LargeBinary, nullable=False),
)

items = Table(
    "items",
    metadata,
    _run(),
    Column("position", Integer, nullable=False),
    Column("json", LargeBinary, nullable=False),
    Index("items_in_order", "run", "position", unique=True),
)

documents = Table(
    "documents",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

run_documents = Table(
    "run_documents",
    metadata,
    _run(),
    Column("digest", ForeignKey("documents.digest"), nullable=False),
)

calls = _attempt_log(
    "calls",
    Column("role", Text, nullable=False),
    Column("callee", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("occurrence", Integer, nullable=False),
    Column("cache_key", Text),  # set where other runs may reuse the reply
)
answers = _attempt_log("answers")
grades = _attempt_log("grades")
reviews = _attempt_log("reviews", Column("answer", Text, nullable=False))  # a digest of its words

Index(
    "one_reply_a_call",
    *calls.c["run", "position", "model_id", "trial", "role", "callee", "fingerprint", "occurrence"],
    unique=True,
)
Index("one_run_an_id", runs.c.id, unique=True, sqlite_where=runs.c.deleted.is_(None))
Index("cached_calls", calls.c.cache_key, calls.c.run, sqlite_where=calls.c.cache_key.is_not(None))
Index("answers_by_attempt", *answers.c["run", "position"])
Index("grades_by_run", grades.c.run)
Index("reviews_by_run", reviews.c.run)
