import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.pasted.collection import replies_path
from elbench_desktop.app.transfer.backup import restore
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import DamagedResults, InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.haystack import OwnNeedle
from elbench_desktop.store.library import Library
from tests.support.documents import repack, zip_members
from tests.support.results import make_results
from tests.support.running import MOCK, elbench, experiment, query, wait_for, write_bank

NEEDLE = OwnNeedle(text="The code is 47.", question="What is the code?", answer="47", name="code")


@pytest.fixture
def bank(home):
    (home / "questions").mkdir(parents=True)
    return write_bank(home / "questions", 4)


@pytest.fixture
def first(bank):
    return api.run(experiment(bank, MOCK, name="Autumn"), "first")


@pytest.fixture
def saved(tmp_path_factory):
    return tmp_path_factory.mktemp("backups") / "backup.zip"


def ids(*search, **which):
    return [info.id for info in api.list_results(*search, **which)]


def reused(run_id):
    return sum(outcome.usage.reused for outcome in api.results(run_id).outcomes.values())


def paste(home, info, texts):
    path = replies_path(home, info, info.model_ids[0])
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"pasted": {at: {"text": text} for at, text in texts.items()}}))
    return path


def test_names_and_tags_are_kept_and_searched(first):
    api.rename("first", "  Year 9 数学 ")
    assert api.tag("first", "Maths, term 1", "maths，Ü").tags == ("Maths", "term 1", "Ü")
    assert api.tag("first", remove="MATHS").tags == ("term 1", "Ü")
    assert ids("ü 数学 mock") == ["first"]
    assert ids("autumn") == ids("%") == []
    assert api.duplicate("first").name == "Year 9 数学 (copy)"
    with pytest.raises(InputError, match="Nothing was changed"):
        api.rename("first", " ")


def test_running_again_and_deleting_both_keep_clear_of_the_cache(bank, serve):
    fields = experiment(bank, serve(lambda _: "A").model())
    api.run(fields, "a")
    assert reused(api.run(fields, "b").id) == 4
    assert reused(api.run_again("a").id) == 0
    for run_id in ids():
        api.delete(run_id)
    assert reused(api.run(fields, "a").id) == 0
    assert api.undelete("a").id == "a.2"
    assert ids() == ["a", "a.2"]
    with pytest.raises(InputError, match="No result"):
        api.results("b")


def test_a_running_run_is_backed_up_as_it_stands_and_cannot_be_deleted(bank, serve, saved):
    go_on, asked = Event(), []

    def reply(received):
        asked.append(received)
        if len(asked) > 2:
            go_on.wait(60)
        return "A"

    fields = experiment(bank, serve(reply).model(max_concurrency=1))
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(api.run, fields, "live")
        try:
            wait_for(lambda: [info.done for info in api.list_results()] == [2])
            with pytest.raises(InputError, match="is running"):
                api.delete("live")
            api.backup(saved)
        finally:
            go_on.set()
        assert running.result().done == 4
    assert api.restore(saved).run_ids == ()
    restore(saved.parent / "new", saved)
    with Workspace(saved.parent / "new") as other:
        results = other.results("live")
    assert (results.info.state, results.info.done, len(results.outcomes)) == ("paused", 2, 2)


def test_after_thirty_days_a_run_goes_with_what_only_it_used(home, monkeypatch):
    plan = make_results({"m": [1]}).plan
    with closing(Library(home)) as library:
        gone = library.create(replace(plan, documents={"own": "PRIVATE", "both": "x"}), "gone")
        library.create(replace(plan, documents={"both": "x"}), "stays")
    replies, now = paste(home, gone, {0: "A"}), time.time()
    api.delete("gone")
    for days, expected in ((29, ["gone"]), (31, [])):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86_400)
        assert ids(deleted=True) == expected
        assert replies.exists() == bool(expected)
    assert query(home / "results.sqlite", "SELECT digest FROM documents") == [("both",)]
    assert b"PRIVATE" not in (home / "results.sqlite").read_bytes()


def test_a_backup_moves_everything_but_secrets_and_deleted_runs(home, bank, first, saved):
    api.delete(api.run(experiment(bank, MOCK, name="PRIVATE")).id)
    (home / "consents.json").write_text('["PRIVATE"]')
    for name in ("rubrics", "scenarios"):
        (home / name).mkdir()
        (home / name / "分数.yaml").write_text(name)
    replies = paste(home, first, {0: "A"})
    with Workspace() as here:
        here.models.add(ModelSpec(**MOCK))
        here.needles.add(NEEDLE)
    assert api.backup(saved) == 1
    assert not any(b"PRIVATE" in data for data in zip_members(saved).values())
    new = saved.parent / "new"
    assert restore(new, saved)[:3] == (("first",), 0, 6)
    assert restore(new, saved)[:3] == ((), 1, 0)
    with Workspace() as here, Workspace(new) as there:
        assert there.results("first").outcomes == here.results("first").outcomes
        assert there.transcripts("first") == here.transcripts("first")
        assert (there.models.all(), there.needles.all()) == (here.models.all(), (NEEDLE,))
        assert there.library.settings("first").tests[0].questions == there.banks.all()[0]
    assert (new / "replies" / replies.name).exists()


def test_restoring_overwrites_nothing(home, bank, first, saved):
    paste(home, first, {0: "old", 1: "kept"})
    with Workspace() as here:
        here.models.add(ModelSpec(**MOCK))
        api.backup(saved)
        here.models.add(ModelSpec(**MOCK, temperature=1))
        replies = paste(home, first, {0: "new"})
        api.delete("first")
        api.run(experiment(write_bank(bank.parent, 2), MOCK), "first")
        assert api.restore(saved).run_ids == ("first.2",)
        assert [spec.temperature for spec in here.models.all()] == [1, None]
        assert [len(here.banks.entries(path)) for path in here.banks.all()] == [2, 4]
    assert [info.done for info in api.list_results()] == [2, 4]
    assert [p["text"] for p in json.loads(replies.read_text())["pasted"].values()] == [
        "new",
        "kept",
    ]


def test_a_copy_that_went_further_is_added_beside_the_present_one(home, first, saved):
    api.backup(saved)
    query(home / "results.sqlite", "DELETE FROM grades WHERE position > 0")
    assert api.restore(saved).run_ids == ("first.2",)
    assert [len(api.results(run_id).outcomes) for run_id in ids()] == [4, 1]


def test_a_damaged_library_is_set_aside_and_its_readable_runs_stay(home, bank, first, saved):
    api.backup(saved)
    api.run(experiment(bank, MOCK), "later")
    page = "SELECT rootpage FROM sqlite_master WHERE name = 'one_run_an_id'"
    start = (query(home / "results.sqlite", page)[0][0] - 1) * 4096
    with (home / "results.sqlite").open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 4096)
    with pytest.raises(DamagedResults):
        api.results("first")
    assert (api.restore(saved).damaged_folder / "results.sqlite").exists()
    assert ids() == ["later", "first"]


@pytest.mark.parametrize(
    ("member", "data", "words"),
    [
        ("elbench-backup.json", b'{"layout": 99}', "newer version"),
        ("elbench-backup.json", b'{"results_format": 99}', "newer version"),
        ("elbench-backup.json", b"[", "is damaged"),
        ("results.sqlite", b"", "is damaged"),
        ("results.sqlite", b"not a database" * 99, "is damaged"),
        ("../outside.jsonl", b"", "unsafe"),
        ("questions/..\\..\\outside.jsonl", b"", "unsafe"),
        ("consents.json", b"", "unsafe"),
    ],
    ids=range(8),
)
def test_a_bad_backup_is_refused_and_changes_nothing(home, saved, member, data, words):
    api.backup(saved)
    repack(saved, {member: data})
    before = set(home.rglob("*"))
    with pytest.raises(InputError, match=words):
        api.restore(saved)
    assert set(home.rglob("*")) == before


def test_a_backup_cut_short_is_refused(first, saved):
    api.backup(saved)
    whole = saved.read_bytes()
    for broken in (whole[:-30], whole[:900] + whole[1000:], whole[:900] + b"?" * 9 + whole[909:]):
        saved.write_bytes(broken)
        with pytest.raises(InputError, match="is damaged"):
            api.restore(saved)


def test_the_commands(first, saved):
    assert "Tags: maths" in elbench("results", "tag", "first", "maths").stdout
    elbench("backup", saved, check=True)
    assert "undelete first" in elbench("results", "delete", "first").stdout
    assert "1 run was restored" in elbench("restore", saved).stdout
    assert "Autumn" in elbench("results", "list", "--search", "maths").stdout
