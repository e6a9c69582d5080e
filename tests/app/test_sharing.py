import json
import shutil
import time

import pytest
import yaml

from elbench_desktop.app import api
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from tests.support.documents import repack, zip_members
from tests.support.running import (
    MOCK,
    elbench,
    experiment,
    query,
    statuses,
    write_bank,
    write_experiment,
)

PRODUCT = {"provider": "answers", "id": "Chat site"}
RUBRIC = "title: Kindness\ncriteria:\n  - name: Kind\n    description: It is kind.\n"
CONTENTS = "elbench-experiment.json"


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "private-desk").mkdir()
    return tmp_path / "private-desk"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "shared.elbench"


@pytest.fixture
def to_colleague(tmp_path, monkeypatch, desk, home):
    def switch():
        shutil.rmtree(desk)
        shutil.rmtree(home)
        monkeypatch.setenv("ELBENCH_HOME", str(tmp_path / "colleague"))

    return switch


def test_a_run_travels_whole_and_alone_and_runs_again(desk, home, file, tmp_path, to_colleague):
    (home / "rubrics").mkdir(parents=True)
    (home / "rubrics" / "my-kind.yaml").write_text(RUBRIC)
    (desk / "book").mkdir()
    (desk / "book" / "one.txt").write_text("The river ran past the mill. " * 400)
    (desk / "book" / "passwords.kdbx").write_text("not-a-document")
    grid = {"source": str(desk / "book"), "context_lengths": [1000], "depth_percents": [0.5]}
    bank = write_bank(desk, 3, open_questions=True)
    tests = [{"questions": str(bank), "rubric": "my-kind"}, {"haystack": grid}]
    api.run(experiment(bank, MOCK, judge=MOCK, name="another-run"), "other")
    api.run({"models": [MOCK], "judge": MOCK, "tests": tests}, "mine")
    with Workspace() as workspace:
        workspace.set_budget("mine", 5)  # leaves earlier settings behind
    before = api.results("mine")
    assert api.share("mine", file) == ()
    everything = file.read_bytes() + b"".join(zip_members(file).values())
    for secret in (str(tmp_path), "private-desk", "another-run", "not-a-document"):
        assert secret.encode() not in everything
    assert not api.import_shared(file).is_new  # the sender has it already
    to_colleague()
    assert [api.import_shared(file).is_new for _ in range(2)] == [True, False]
    assert [info.id for info in api.list_results()] == ["mine"]
    assert api.results("mine").outcomes == before.outcomes
    api.export("mine", "html", tmp_path / "report.html")
    again = api.results(api.run_again("mine").id)
    assert [i.prompt for i in again.plan.items] == [i.prompt for i in before.plan.items]
    assert [rubric.title for rubric in again.plan.rubrics.values()] == ["Kindness"]


@pytest.mark.parametrize("has_run", [True, False])
def test_received_documents_move_with_a_backup(
    desk, file, tmp_path, to_colleague, monkeypatch, has_run
):
    (desk / "book").mkdir()
    (desk / "book" / "one.txt").write_text("The river ran past the mill. " * 400)
    grid = {"source": str(desk / "book"), "context_lengths": [1000], "depth_percents": [0.5]}
    fields = {
        "models": [MOCK],
        "tests": [{"questions": str(write_bank(desk, 2))}, {"haystack": grid}],
    }
    before = api.run(fields, "mine")
    (desk / "plan.yaml").write_text(yaml.safe_dump(fields))
    api.share("mine" if has_run else desk / "plan.yaml", file)
    to_colleague()
    api.import_shared(file)
    api.backup(tmp_path / "backup.zip")
    shutil.rmtree(tmp_path / "colleague")
    monkeypatch.setenv("ELBENCH_HOME", str(tmp_path / "new"))
    for _ in range(2):
        api.restore(tmp_path / "backup.zip")
    kept = tmp_path / "new" / "received"
    assert [path.name for path in kept.rglob("*.txt")] == ["one.txt"]
    again = api.run_again("mine") if has_run else api.run(next(kept.glob("*/experiment.yaml")))
    assert again.done == before.done


def test_received_documents_go_with_the_last_run_that_uses_them(
    desk, file, tmp_path, to_colleague, monkeypatch
):
    api.run(experiment(write_bank(desk, 2), MOCK), "mine")
    api.share("mine", file)
    to_colleague()
    api.import_shared(file)
    again, now = api.run_again("mine"), time.time()
    for days, run_id, stay in (31, "mine", True), (62, again.id, False):
        api.delete(run_id)
        api.backup(tmp_path / "backup.zip")
        assert (
            any(name.startswith("received/") for name in zip_members(tmp_path / "backup.zip"))
            == stay
        )
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86_400)
        api.list_results()
        assert any((tmp_path / "colleague" / "received").iterdir()) == stay


def test_pasted_replies_travel_and_the_run_goes_on(desk, file, to_colleague):
    api.run(experiment(write_bank(desk, 2), PRODUCT), "site")
    with Workspace() as workspace:
        workspace.collections("site")[0].keep({0: "ANSWER: A", 1: "ANSWER: B"})
    api.share("site", file)
    to_colleague()
    api.import_shared(file)
    api.run(api.duplicate("site").model_copy(update={"name": "Untitled"}), "site")
    assert sorted(o.grade.score for o in api.results("site").outcomes.values()) == [0, 1]


def test_scenario_rubric_and_answers_files_travel(desk, home, file, tmp_path, to_colleague):
    (desk / "kind.yaml").write_text(RUBRIC)
    lesson = {"pupils": [{"name": "Ann", "description": "Shy."}], "problems": ["What is 2 + 2?"]}
    lesson["rubric"] = yaml.safe_load(RUBRIC) | {"brief": "Mark it."}
    lesson["instructions"] = "Help the pupil."
    (desk / "lesson.yaml").write_text(yaml.safe_dump(lesson))
    (desk / "replies.jsonl").write_text('{"id": "q0", "response": "Because."}\n')
    bank = write_bank(desk, 1, open_questions=True)
    open_test = {"questions": str(bank), "rubric": str(desk / "kind.yaml")}
    fields = {
        "models": [PRODUCT | {"file": str(desk / "replies.jsonl")}],
        "judge": MOCK,
        "student": MOCK,
        "paste_sample": 5,
        "tests": [open_test, {"scenario": str(desk / "lesson.yaml")}],
    }
    api.run(fields, "mine")
    api.share("mine", file)
    assert str(tmp_path).encode() not in b"".join(zip_members(file).values())
    to_colleague()
    api.import_shared(file)
    assert statuses(api.run_again("mine").id) == statuses("mine")
    assert [o.grade.score is None for o in api.results("mine").outcomes.values()] == [False]


def test_no_key_consent_or_reusable_reply_travels(desk, file, serve, monkeypatch, to_colleague):
    server = serve()
    monkeypatch.setenv("SCHOOL_KEY", "sk-very-secret-1234567890")
    model = {"provider": "openai_compatible", "model": "m", "base_url": server.url}
    keyed = model | {"id": "keyed", "model": "k", "api_key_env": "SCHOOL_KEY"}
    api.run(experiment(write_bank(desk, 2), model, keyed), "real")
    api.share("real", file)
    assert b"very-secret" not in b"".join(zip_members(file).values())
    to_colleague()
    sent = len(server.received)
    api.import_shared(file)
    with pytest.raises(InputError, match="not agreed"):
        api.run_again("real")
    assert len(server.received) == sent
    own = api.run(experiment(write_bank(file.parent, 2), model))
    assert own.done == 2
    assert not any(o.usage.reused for o in api.results(own.id).outcomes.values())


def test_an_experiment_that_has_not_run_travels_by_the_command(desk, file, to_colleague):
    plan = write_experiment(desk, experiment(write_bank(desk, 2), MOCK))
    assert "documents travel" in elbench("results", "export", plan, "-o", file).stdout
    assert b"private-desk" not in b"".join(zip_members(file).values())
    to_colleague()
    assert "has not run yet" in elbench("results", "import", file).stdout
    assert api.run(api.import_shared(file).file).done == 2


def test_a_run_whose_bank_is_gone_is_still_saved(desk, file, to_colleague):
    api.run(experiment(write_bank(desk, 2), MOCK), "mine")
    (desk / "bank.jsonl").unlink()
    assert api.share("mine", file) == ("bank.jsonl",)
    to_colleague()
    assert len(api.results(api.import_shared(file).run_id).outcomes) == 2


def naming(**test):
    return {CONTENTS: json.dumps({"experiment": {"models": [MOCK], "tests": [test]}})}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({CONTENTS: '{"layout": 2}'}, "newer version"),
        ({CONTENTS: "[1"}, "damaged"),
        ({"results.sqlite": "rubbish" * 99}, "damaged"),
        ({"files/1/../../../out.txt": "x"}, "outside itself"),
        ({"consents.json": "[]"}, "outside itself"),
        ({"files/1/big.txt": "x" * 2 * limits.MB}, "limit"),
        (naming(questions="../../bank.jsonl"), "outside itself"),
        (naming(questions="files/1/bank.jsonl", rubric="../../mine"), "outside itself"),
        (naming(haystack={"source": "~"}), "outside itself"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused(changes, words, desk, file, to_colleague, tmp_path, monkeypatch):
    api.run(experiment(write_bank(desk, 1), MOCK), "mine")
    api.share("mine", file)
    repack(file, changes)
    to_colleague()
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    with pytest.raises(InputError, match=words):
        api.import_shared(file)
    assert not list((tmp_path / "colleague").iterdir())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            "UPDATE plans SET json = CAST(replace(CAST(json AS TEXT), 'files/1', '..') AS BLOB)",
            "outside itself",
        ),
        ("INSERT INTO documents VALUES ('abc', 'a false text')", "damaged"),
        ("DELETE FROM runs", "damaged"),
    ],
)
def test_an_altered_run_is_refused(change, words, desk, file, tmp_path):
    api.run(experiment(write_bank(desk, 1), MOCK), "mine")
    api.share("mine", file)
    database = tmp_path / "altered.sqlite"
    database.write_bytes(zip_members(file)["results.sqlite"])
    query(database, change)
    repack(file, {"results.sqlite": database.read_bytes()})
    with pytest.raises(InputError, match=words):
        api.import_shared(file)


def test_fitting_to_a_budget_prices_the_pasted_sample_and_shrinks_that(desk):
    paid = {"provider": "openai", "model": "m", "price": {"input": 100, "output": 100}}
    fields = experiment(write_bank(desk, 200), paid, PRODUCT, paste_sample=20)
    with Workspace() as workspace:
        whole = api.fit_to_budget(fields, 1000)
        usd = workspace.estimate(workspace.plan(whole)).cost_usd.likely
        enough, half = (workspace.fit_to_budget(whole, share * usd) for share in (1.5, 0.5))
    assert (enough.paste_sample, enough.tests) == (20, whole.tests)
    assert 5 < half.paste_sample <= 10
    assert half.tests == whole.tests
