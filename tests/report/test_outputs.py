import json
from pathlib import PureWindowsPath

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.marks import Status
from elbench_desktop.report.export import export
from elbench_desktop.report.outputs import file_name
from tests.support.results import make_results, make_transcripts, no_transcripts


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_the_tree_keeps_marks_replies_and_failures_apart(tmp_path):
    results = make_results({"a": [1, 0.5, Status.UNGRADED]})
    export(results, lambda _: make_transcripts(results), "outputs", tmp_path)
    assert [row["score"] for row in rows(tmp_path / "judged_results/run-1/a.jsonl")] == [1, 0.5]
    raw = rows(tmp_path / "raw_responses/run-1/a.jsonl")
    assert [("score" in row, row["model_response"]) for row in raw] == [
        (False, "The answer is 4.")
    ] * 3
    assert rows(tmp_path / "logs/run-1/a.failures.jsonl")[0]["error_type"] == "ungraded"
    summary = json.loads((tmp_path / "summaries/run-1/a.summary.json").read_bytes())
    assert (summary["total_failures"], summary["overall"]["score"]) == (1, None)
    assert summary["by_module"]["general"] == {
        "count": 2,
        "avg_score": 0.75,
        "pass_rate": 0.5,
        "judge_result_distribution": {"pass": 1, "fail": 1},
    }


def test_every_model_gets_its_own_files_inside_the_folder(tmp_path):
    ids = ["org/m:7b", "org_m_7b", "../up", "Big", "big"]
    export(make_results({id: [1] for id in ids}), no_transcripts, "outputs", tmp_path / "out")
    files = list((tmp_path / "out/judged_results/run-1").iterdir())
    assert len({file.name.casefold() for file in files}) == len(ids)
    assert {rows(file)[0]["model_id"] for file in files} == set(ids)


@given(st.text())
@example("NUL.x")
@example("..")
@example("模" * 200)
def test_any_id_becomes_one_short_file_name(name):
    safe = file_name(name)
    assert PureWindowsPath(safe).parts == (safe,)
    assert safe == safe.strip(". ")
    assert safe.upper().partition(".")[0] != "NUL"
    assert len(safe.encode()) < 230


def test_a_file_in_the_folders_place_is_kept(tmp_path):
    (path := tmp_path / "out").write_text("old")
    with pytest.raises(InputError, match="cannot be written"):
        export(make_results({"a": [1]}), no_transcripts, "outputs", path)
    assert path.read_text() == "old"
