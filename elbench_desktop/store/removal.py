"""Removing runs for good."""

from sqlalchemy import ColumnElement, Connection, delete, select

from elbench_desktop.store.tables import documents, run_documents, runs


def remove_runs(connection: Connection, which: ColumnElement[bool]) -> None:
    """With all their rows, and the documents that no other run uses."""
    connection.exec_driver_sql("PRAGMA secure_delete = ON")  # or the text stays in free pages
    connection.execute(delete(runs).where(which))
    used = select(run_documents.c.digest)
    connection.execute(delete(documents).where(documents.c.digest.not_in(used)))
