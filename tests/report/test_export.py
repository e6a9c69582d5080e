import json
import tracemalloc

import pytest

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.marks import Status, Transcript, Turn
from elbench_desktop.core.runs import RunState
from elbench_desktop.report.export import FORMATS, export
from tests.support.results import haystack_items, make_results, make_transcripts, no_transcripts

ROW_FIELDS = """sample_id source_file module subset task dimension prompt reference provider_name
model_id model_name model_response judge_result score judge_reason judge_metadata latency_ms
retry_count timestamp metadata status trial cost_usd"""


@pytest.fixture
def exported(tmp_path):
    def write(results, format, chart=None, response="4"):
        path = tmp_path / "out"
        export(results, lambda _: make_transcripts(results, response), format, path, chart)
        return path.read_bytes()

    return write


def test_json_is_the_summary(exported):
    results = make_results({"a": [1] * 40, "b": [0] * 36 + [Status.EMPTY] * 4})
    summary = json.loads(exported(results, "json"))
    assert (summary["status"], summary["cost_usd"]) == ("finished", pytest.approx(0.08))
    assert summary["verdict"]["winner"] == "a"
    assert summary["models"]["a"]["modules"]["general"]["score"] == 100
    withheld = summary["models"]["b"]
    assert (withheld["score"], withheld["interval"]) == (None, None)
    assert withheld["score_range"] == [0, 10]
    assert withheld["counts"] == {"graded": 36, "empty": 4}


def test_jsonl_has_a_row_per_item_model_and_trial(exported):
    response = "你好\n\u2028\x85\ud83d"
    results = make_results({"a": [1, Status.FAILED]}, items=haystack_items([4000], [0.5]), trials=2)
    lines = exported(results, "jsonl", response=response).decode().splitlines()
    first, second = map(json.loads, lines)
    assert set(ROW_FIELDS.split()) <= set(first)
    assert (first["model_response"], first["judge_result"], first["score"]) == (response, "pass", 1)
    assert first["metadata"]["context_length"] == 4000
    assert (second["trial"], second["status"], second["score"]) == (2, "failed", None)


def test_the_default_chart_is_the_first_heatmap(exported):
    results = make_results({"a": [1]})
    assert exported(results, "png") == exported(results, "png", "topics")
    assert b"Overall scores" in exported(results, "svg", "leaderboard")


def test_a_chart_for_one_model_holds_no_other(tmp_path):
    path = tmp_path / "one.svg"
    for items in (None, haystack_items([4000], [0.5])):
        results = make_results({"heron": [1], "stork": [0]}, items=items)
        export(results, no_transcripts, "svg", path, model="stork")
        assert b"stork" in path.read_bytes()
        assert b"heron" not in path.read_bytes()
    with pytest.raises(InputError, match="heron, stork"):
        export(results, no_transcripts, "svg", path, model="crane")


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "outputs"])
def test_a_run_with_no_answers_exports(exported, format):
    content = exported(make_results({"a": [None]}, state=RunState.PAUSED), format)
    assert bool(content) == (format != "jsonl")


@pytest.mark.parametrize(
    ("format", "chart", "hint"), [("doc", None, "html"), ("png", "x", "topics")]
)
def test_a_wrong_name_lists_the_choices_and_keeps_the_old_file(tmp_path, format, chart, hint):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(InputError, match=hint):
        export(make_results({"a": [1]}), no_transcripts, format, path, chart)
    assert path.read_text() == "old"


def test_the_report_gives_the_method_first_and_no_address(exported):
    page = exported(make_results({"a": [1]}), "html").decode()
    assert page.index('id="method"') < page.index('id="verdict"') < page.index("<svg")
    assert "127.0.0.1" not in page


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl", "html", "outputs"])
def test_an_export_never_holds_all_the_replies(tmp_path, monkeypatch, format):
    monkeypatch.setattr("elbench_desktop.report.answers._READ_AT_ONCE", 3)
    monkeypatch.setattr("elbench_desktop.report.page._ROWS_AT_ONCE", 3)
    count, length = 200, 30_000

    def read(attempts):
        return {a: Transcript((Turn("tested", f"{a.position:x>{length}}"),)) for a in attempts}

    results = make_results({"a": [1] * count})
    export(make_results({"a": [1]}), read, format, tmp_path / "out")  # its imports
    tracemalloc.start()
    export(results, read, format, tmp_path / "out")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < count * length / 2
