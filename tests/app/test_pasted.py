import csv
import json

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.pasted.sheets import read_replies, reply_ids
from elbench_desktop.app.retrying import offer_retry
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.sheets import Sheet, write_workbook
from tests.support.running import (
    elbench,
    experiment,
    planned,
    statuses,
    write_bank,
    write_experiment,
)
from tests.support.shared import shared_data

SITE = {"id": "site", "provider": "answers"}
MOCK = {"provider": "mock", "model": "mock.strong"}


def write_replies(folder, *pairs):
    path = folder / "replies.jsonl"
    path.write_text("".join(json.dumps({"id": i, "response": r}) + "\n" for i, r in pairs))
    return SITE | {"file": str(path)}


def scores(run_id):
    results = api.results(run_id)
    return {
        results.plan.items[a.position].sample_id: outcome.grade.score
        for a, outcome in results.outcomes.items()
        if a.model_id == "site"
    }


def test_missing_replies_are_not_wrong_and_are_taken_up_later(tmp_path):
    site = write_replies(tmp_path, ("q0", "ANSWER: A"), ("q1", "B"), ("q2", " "))
    fields = experiment(write_bank(tmp_path, 80), site, budget_usd=0)
    assert api.run(fields, "r").state == "finished"
    assert statuses("r") == {"graded": 2, "failed": 78}
    assert (scores("r")["q0"], scores("r")["q1"]) == (1, 0)
    model = api.summary("r").models[0]
    assert (model.overall.value, model.cost_usd, model.median_latency_ms) == (None, None, None)
    assert not offer_retry(api.results("r")).attempts
    write_replies(tmp_path, *((f"q{n}", "A") for n in range(1, 80)))
    api.run(fields, "r")
    assert scores("r") == {"q0": None} | {f"q{n}": 1 for n in range(1, 80)}
    write_replies(tmp_path, ("q1", "B"))
    api.run(fields, "other")
    assert statuses("other") == {"graded": 1, "failed": 79}


def test_a_corrected_open_reply_is_judged_again(tmp_path):
    bank = write_bank(tmp_path, 1, open_questions=True)
    site = write_replies(tmp_path, ("q0", "First."))
    fields = experiment(bank, site, judge={"provider": "mock", "model": "mock.judge"})
    api.run(fields, "r")
    write_replies(tmp_path, ("q0", "Second."))
    api.run(fields, "r")
    assert api.regrade("r").state == "finished"
    with api.Workspace() as workspace:
        assert [t.response for t in workspace.transcripts("r").values()] == ["Second."]
    assert statuses("r") == {"graded": 1}


def test_the_latest_of_file_and_app_wins(tmp_path):
    api.run(experiment(write_bank(tmp_path, 1), write_replies(tmp_path, ("q0", "one"))), "r")
    with api.Workspace() as workspace:
        workspace.collections("r")[0].keep({0: "two"})
        assert workspace.collections("r")[0].texts() == {0: "two"}
        write_replies(tmp_path, ("q0", "three"))
        assert workspace.collections("r")[0].texts() == {0: "three"}


def test_the_commands_report_unknown_and_repeated_ids(tmp_path):
    write_replies(tmp_path, ("q0", "A"), ("q9", "A"), ("q1", "A"), ("q1", "B"))
    site = SITE | {"file": "replies.jsonl"}
    file = write_experiment(tmp_path, experiment(write_bank(tmp_path, 3), site))
    ran = elbench("run", file, "--run-id", "r")
    assert ran.returncode == 0, ran.stderr
    assert "“q9”" in ran.stdout
    assert "“q1” is repeated" in ran.stdout
    assert scores("r") == {"q0": 1, "q1": None, "q2": None}
    assert elbench("answers", "sheet", file, "--output", tmp_path / "s.xlsx").returncode == 0
    with pytest.raises(InputError, match="may hold replies"):
        api.answers_sheet(file, tmp_path / "replies.jsonl")


def test_a_blank_sheet_is_replaced_but_not_a_filled_one_with_changed_headings(tmp_path):
    fields, path = experiment(write_bank(tmp_path, 1), SITE), tmp_path / "sheet.csv"
    api.answers_sheet(fields, path)
    api.answers_sheet(fields, path)
    filled = "id,prompt,what it said\nq0,Why?,An hour of pasting\n"
    path.write_text(filled)
    with pytest.raises(InputError, match="may hold replies"):
        api.answers_sheet(fields, path)
    assert path.read_text() == filled


def test_an_id_that_two_files_share_is_qualified(tmp_path):
    first = write_bank(tmp_path, 1).rename(tmp_path / "first.jsonl")
    tests = [{"questions": str(bank)} for bank in (first, write_bank(tmp_path, 2))]
    plan = planned({"models": [SITE], "tests": tests})
    ids = reply_ids(plan)
    assert sorted(ids) == ["bank.jsonl/q0", "first.jsonl/q0", "q1"]
    write_replies(tmp_path, ("q0", "A"), ("first.jsonl/q0", "B"))
    texts, notes = read_replies(plan, tmp_path / "replies.jsonl")
    assert texts == {ids.index("first.jsonl/q0"): "B"}
    assert "could mean" in notes[0]


@pytest.mark.parametrize("form", ["xlsx", "utf-8-sig,", "cp1252;", "utf-16\t"])
def test_a_sheet_is_read_as_people_save_it(tmp_path, form):
    fields = experiment(write_bank(tmp_path, 3), SITE)
    api.answers_sheet(fields, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        heading, *rows = csv.reader(file)
    assert heading == ["id", "prompt", "response"]
    replies = ["Voilà, déjà vu; “yes”, it is\n\nANSWER: A", "007"]
    rows[0][2], rows[1][2], rows[2][2] = *replies, "A"
    rows[1][0], rows[2][1] = "changed by Excel", "Another question?"
    filled = [["Our replies"], [], ["ID", "Prompt", "Response "], *rows]
    path = tmp_path / ("in.xlsx" if form == "xlsx" else "in.csv")
    if form == "xlsx":
        write_workbook(path, [Sheet("Replies", filled)])
    else:
        with path.open("w", encoding=form[:-1], newline="") as file:
            csv.writer(file, delimiter=form[-1]).writerows(filled)
    texts, notes = read_replies(planned(fields), path)
    assert texts == dict(enumerate(replies))
    assert "not the one in this test" in notes[0]


def test_long_texts_are_never_put_to_a_product(tmp_path):
    fields = experiment(write_bank(tmp_path, 9), SITE, MOCK)
    fields["tests"].append({"haystack": {"context_lengths": [1000], "depth_percents": [0.5]}})
    with pytest.raises(InputError, match="cannot take dialogues or long documents"):
        planned(fields | {"tests": fields["tests"][1:]})
    info = api.run(fields, "whole")
    assert (info.state, info.done, info.total) == ("finished", 19, 19)
    assert statuses("whole") == {"graded": 10, "failed": 9}
    assert not any(model.overall.waiting for model in api.summary("whole").models)
    whole = api.results("whole").plan
    assert [part.weight for part in whole.parts.values()] == [9, 0]
    assert any("only the other models sit them" in note for note in whole.notes)
    api.run(fields | {"paste_sample": 4}, "r")
    assert statuses("r") == {"graded": 4, "failed": 4}
    assert [part.suite for part in api.results("r").plan.parts.values()] == ["questions"]
    estimate = api.estimate(fields | {"paste_sample": 4})
    assert [model.model_id for model in estimate.models] == ["mock.strong"]


def test_harmful_requests_need_agreement():
    api.add_data(shared_data("elbench"))
    fields = {"models": [SITE], "tests": [{"suite": "elbench", "modules": ["safety"]}]}
    with pytest.raises(InputError, match="school account"):
        planned(fields)
    for agreed in (False, True):
        plan = planned(fields | {"paste_sample": 30, "paste_harmful": agreed})
        assert any(plan.parts[item.part].harmful for item in plan.items) is agreed


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"judge": SITE}, "cannot mark"),
        ({"trials": 2}, "only once"),
        ({"models": [SITE | {"file": "absent.jsonl"}]}, "no file at"),
        ({"models": [MOCK | {"file": "replies.jsonl"}]}, "provider: answers"),
    ],
)
def test_what_cannot_work_is_refused(tmp_path, change, words):
    with pytest.raises(InputError, match=words):
        api.run(experiment(write_bank(tmp_path, 1), SITE) | change)
