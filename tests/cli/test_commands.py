import json
from pathlib import Path

from tests.support.pdf import pdf_pages
from tests.support.running import elbench, experiment, write_bank, write_experiment
from tests.support.server import refusal

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_the_demo_runs_and_exports_without_a_display(tmp_path, monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "simulated" in elbench("demo", "--run-id", "d", check=True).stdout
    assert "finished" in elbench("results", "list", check=True).stdout
    shown = elbench("results", "show", "d", "--detail", check=True).stdout
    assert "Strong" in shown.partition("Mark (0 to 1)")[2]
    starts = {"json": b"{", "jsonl": b"{", "html": b"<!", "png": b"\x89PNG"}
    for format, start in starts.items():
        path = tmp_path / f"out.{format}"
        elbench("results", "export", "d", "--format", format, "--output", path, check=True)
        assert path.read_bytes().startswith(start)
    assert json.loads((tmp_path / "out.json").read_bytes())["verdict"]["winner"] == "Strong"
    elbench("results", "plot", "d", "--model", "Strong", "-o", tmp_path / "one.svg", check=True)
    assert "Strong" in (tmp_path / "one.svg").read_text(encoding="utf-8")


def test_the_memo_takes_its_assumptions_from_flags(serve, tmp_path):
    model = serve().model(price={"input": 1, "output": 4})
    file = write_experiment(tmp_path, experiment(write_bank(tmp_path, 3), model))
    elbench("run", file, "--run-id", "r", check=True)
    memo = ("results", "export", "r", "--weeks", "31", "--output", tmp_path / "memo.pdf")
    assert "Add --memo" in elbench(*memo).stderr
    elbench(*memo, "--memo", check=True)
    (page,) = pdf_pages(tmp_path / "memo.pdf")
    assert "weeks: 31" in page


def test_added_data_is_inspected_and_sampled_by_flags():
    elbench("data", "add", FIXTURES / "elbench", check=True)
    assert json.loads(elbench("inspect", "--json").stdout)["total"] > 3
    flags = ("--model-id", "mock.default", "--module", "安全可信", "--max-samples", 3)
    assert "3 marked" in elbench("run", *flags, "--run-id", "r", check=True).stdout


def test_inspect_prints_questions_and_what_was_left_out(tmp_path):
    bank = write_bank(tmp_path, 2)
    bank.write_text(bank.read_text() + "{broken\n")
    printed = json.loads(elbench("inspect", bank, "--json").stdout)
    assert [(item["id"], item["answer"]) for item in printed["items"]] == [("q0", "A"), ("q1", "A")]
    assert "3" in printed["skipped"][0]["where"]


def test_bad_input_exits_with_2_and_no_traceback(tmp_path):
    file = write_experiment(tmp_path, {"models": 3})
    for arguments in (["run", file], ["results", "show", "none"], ["data", "add", tmp_path]):
        result = elbench(*arguments)
        assert result.returncode == 2
        assert result.stderr
        assert "Traceback" not in result.stderr


def test_a_wrong_key_exits_with_3_and_says_how_to_go_on(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-wrong-0123456789")
    server = serve(lambda _: refusal(401, "Bad key \x1b[31m"))
    fields = experiment(write_bank(tmp_path, 2), server.model(api_key_env="MY_KEY"))
    result = elbench("run", write_experiment(tmp_path, fields), "--run-id", "r", "--yes")
    assert result.returncode == 3
    assert "key was not accepted" in result.stderr
    assert "--run-id r" in result.stderr
    assert "\x1b" not in result.stdout + result.stderr
