"""What a release stored must open, whole, in every later one.

Each folder in fixtures/formats holds a results file of one format, and the rows
that it exported then. Never edit one. `python -m tests.store.test_released_formats` adds the
folder of the current format.
"""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.marks import Status
from elbench_desktop.store.database import Database
from elbench_desktop.store.snapshots import FORMAT

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
KEPT = ("sample_id", "model_id", "trial", "prompt", "model_response", "status", "score")
EXPERIMENT = {
    "models": [{"provider": "mock", "model": "mock.default"}],
    "judge": {"provider": "mock", "model": "mock.judge"},
    "tests": [
        {"suite": "starter", "scope": "english", "max_samples": 8},
        {"suite": "starter", "files": ["starter_zh_dialogues"], "max_samples": 1},
        {"haystack": {"task": "m-rt", "context_lengths": [1000], "depth_percents": [0.5]}},
    ],
    "budget_usd": 1,
}


def rows(folder):
    api.export("kept", "jsonl", folder / "rows.jsonl")
    lines = (folder / "rows.jsonl").read_text(encoding="utf-8").splitlines()
    return [{name: row[name] for name in KEPT} for row in map(json.loads, lines)]


def schema(path):
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT type, name FROM sqlite_master").fetchall()
        return {
            name: {row[1] for row in database.execute(f"PRAGMA table_info('{name}')")}
            for _, name in names
        }


def test_the_current_format_has_its_fixture():
    assert (FORMATS / str(FORMAT)).is_dir()


@pytest.mark.parametrize("folder", sorted(FORMATS.iterdir()), ids=lambda folder: folder.name)
def test_it_opens_whole_and_can_be_marked_again(folder, home, tmp_path):
    home.mkdir()
    (home / "results.sqlite").write_bytes((folder / "results.sqlite").read_bytes())
    assert rows(tmp_path) == json.loads((folder / "rows.json").read_bytes())
    assert len(api.results("kept").reviews) == 1
    assert api.regrade("kept").state == "finished"
    assert {o.grade.status for o in api.results("kept").outcomes.values()} == {Status.GRADED}

    Database(tmp_path / "new.sqlite").close()
    assert schema(home / "results.sqlite") == schema(tmp_path / "new.sqlite"), "add a migration"


def add_current_format():
    folder = FORMATS / str(FORMAT)
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"ELBENCH_HOME": scratch, "ELBENCH_LANGUAGE": "en"}
        api.run(EXPERIMENT, "kept")
        api.override("kept", min(api.results("kept").outcomes), 0.5, "Half right.")
        text = json.dumps(rows(Path(scratch)), ensure_ascii=False, indent=1)
        (folder / "rows.json").write_text(f"{text}\n", encoding="utf-8")
        with closing(sqlite3.connect(Path(scratch, "results.sqlite"))) as database:
            database.execute("VACUUM INTO ?", [str(folder / "results.sqlite")])


if __name__ == "__main__":
    add_current_format()
