from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from elbench_desktop.core.errors import StorageError
from elbench_desktop.store.database import Database
from elbench_desktop.store.migrations import MIGRATIONS
from tests.support.running import query


def add_notes(connection):
    connection.exec_driver_sql("ALTER TABLE documents ADD COLUMN note TEXT DEFAULT 'new'")


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "results.sqlite"
    Database(file).close()
    query(file, "INSERT INTO documents VALUES ('d', 'kept')")
    return file


def test_writes_are_durable(path):
    with closing(Database(path)) as database, database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_migration_keeps_the_data_and_a_backup(path):
    Database(path, (*MIGRATIONS, add_notes)).close()
    assert query(path, "SELECT * FROM documents") == [("d", "kept", "new")]
    (backup,) = path.parent.glob("*.backup.sqlite")
    assert query(backup, "SELECT * FROM documents") == [("d", "kept")]


def test_a_migration_that_fails_changes_nothing(path):
    with pytest.raises(ZeroDivisionError):
        Database(path, (*MIGRATIONS, add_notes, lambda _: 1 / 0))
    assert query(path, "SELECT * FROM documents") == [("d", "kept")]
    assert query(path, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_a_newer_file_is_refused_untouched(path):
    query(path, "PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        Database(path)
    assert path.read_bytes() == before


def test_a_damaged_file_is_explained_and_left_alone(path):
    path.write_bytes(b"not a database" * 500)
    with pytest.raises(StorageError, match="damaged"):
        Database(path)
    assert path.read_bytes() == b"not a database" * 500


def test_many_may_open_a_new_file_at_once(tmp_path):
    path = tmp_path / "new" / "results.sqlite"
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: Database(path).close(), range(6)))
    assert query(path, "SELECT * FROM runs") == []
