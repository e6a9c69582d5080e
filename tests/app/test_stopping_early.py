import json

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.runs import RunState
from tests.support.running import elbench, experiment, number_of, write_bank, write_experiment
from tests.support.server import refusal


def answer(received):
    wrong = received.body["model"] == "weak" and number_of(received) % 2
    return "ANSWER: B" if wrong else "ANSWER: A"


@pytest.fixture
def server(serve):
    return serve(answer)


@pytest.fixture
def fields(server, tmp_path):
    models = (server.model(name, model=name) for name in ("strong", "weak"))
    return experiment(write_bank(tmp_path, 250), *models, stop_when_clear=True)


def test_the_command_stops_when_clear_stays_stopped_and_continues_anyway(server, fields, tmp_path):
    path, output = write_experiment(tmp_path, fields), tmp_path / "result.json"
    done = elbench("run", path, "--run-id", "r", "--yes", "--output", output)
    assert done.returncode == 0, done.stderr
    assert "--continue-anyway" in done.stdout
    record = json.loads(output.read_text(encoding="utf-8"))
    assert (record["status"], record["verdict"]["winner"]) == ("stopped_early", "strong")
    assert "saved 190 of 500 answers (38%)" in record["verdict"]["text"]
    assert api.run(fields, "r").stopped_early
    assert api.retry("r").stopped_early
    assert len(server.received) == 310

    done = elbench("run", "--run-id", "r", "--continue-anyway", "--yes", "--output", output)
    assert done.returncode == 0, done.stderr
    assert json.loads(output.read_text(encoding="utf-8"))["status"] == "finished"
    assert len(server.received) == 500


def test_an_interrupted_run_stops_at_the_same_point(server, fields):
    server.respond = lambda r: answer(r) if len(server.received) < 90 else refusal(401, "No.")
    assert api.run(fields, "r").state is RunState.PAUSED
    server.respond = answer
    info = api.run(fields, "r")
    assert (info.state, info.stopped_early, info.done) == (RunState.FINISHED, True, 310)
    info = api.continue_anyway("r")
    assert (info.stopped_early, info.done) == (False, 500)


def test_switching_it_off_asks_the_rest_and_the_looks_still_count(fields):
    assert any("after 155 at the earliest" in note for note in api.estimate(fields).notes)
    api.run(fields, "r")
    assert api.run(fields | {"stop_when_clear": False}, "r").done == 500
    assert api.results("r").plan.experiment.stop_when_clear


def test_the_same_command_again_still_stops_when_clear(server, fields, tmp_path):
    del fields["stop_when_clear"]
    command = ("run", write_experiment(tmp_path, fields), "--run-id", "r", "--stop-when-clear")
    assert [elbench(*command).returncode for _ in range(2)] == [0, 0]
    assert len(server.received) == 310
