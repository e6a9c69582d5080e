import asyncio
import subprocess
from collections import Counter

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.experiments import parse_experiment
from tests.support.running import (
    COMMAND,
    elbench,
    experiment,
    number_of,
    query,
    statuses,
    wait_for,
    write_bank,
    write_experiment,
)
from tests.support.server import refusal


def test_after_sigkill_only_the_calls_in_flight_are_sent_again(serve, tmp_path, home):
    server = serve(delay=0.02)
    fields = experiment(write_bank(tmp_path, 400), server.model(), max_concurrency=10)
    arguments = ["run", str(write_experiment(tmp_path, fields)), "--run-id", "r", "--yes"]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: len(server.received) >= 100)
        process.kill()
    assert api.list_results()[0].state == "paused"

    assert elbench(*arguments).returncode == 0
    asked = Counter(map(number_of, server.received))
    assert set(asked) == set(range(400))
    assert len(server.received) <= 400 + 10
    for table in ("calls", "answers", "grades"):
        assert query(home / "results.sqlite", f"SELECT count(*) FROM {table}") == [(400,)]


@pytest.mark.parametrize(("action", "state"), [("pause", "paused"), ("cancel", "cancelled")])
def test_a_stopped_run_goes_on_where_it_was(serve, tmp_path, action, state):
    server = serve(delay=0.03)
    fields = experiment(write_bank(tmp_path, 100), server.model(), max_concurrency=5)

    async def stop_midway(run):
        execution = asyncio.create_task(run.execute())
        while run.progress().done < 10:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        getattr(run, action)()
        return await execution

    with api.Workspace() as workspace:
        run = workspace.prepare(parse_experiment(fields), "r")
        info = asyncio.run(stop_midway(run))
        assert (info.state, workspace.list_runs()[0]) == (state, info)
        assert 10 <= info.done < 100
        assert asyncio.run(run.execute()).state == "finished"
    assert statuses("r") == {"graded": 100}
    assert len(server.received) <= (100 if action == "pause" else 105)


def test_an_answer_is_saved_before_it_is_marked(serve, tmp_path):
    tested, judge = serve(), serve(lambda _: refusal(401, "no"))
    bank = write_bank(tmp_path, 1, open_questions=True)
    assert api.run(experiment(bank, tested.model(), judge=judge.model("j")), "r").done == 0

    mended = {"provider": "mock", "model": "mock.judge"}
    api.run(experiment(bank, tested.model(), judge=mended), "r")
    assert (statuses("r"), len(tested.received)) == ({"graded": 1}, 1)


def test_the_questions_are_frozen_when_a_run_starts(serve, tmp_path):
    server = serve(lambda _: refusal(401, "no"))
    fields = experiment(write_bank(tmp_path, 3), server.model())
    api.run(fields, "r")
    write_bank(tmp_path, 9)
    server.respond = lambda _: "ANSWER: A"
    assert api.run(fields, "r").total == 3


def test_answers_from_other_settings_are_never_mixed_in(serve, tmp_path):
    server, bank = serve(), write_bank(tmp_path, 2)
    api.run(experiment(bank, server.model()), "r")
    with pytest.raises(api.UserError, match="other settings"):
        api.run(experiment(bank, server.model(temperature=1)), "r")


def test_starting_afresh_keeps_the_earlier_run(serve, tmp_path):
    server = serve()
    fields = experiment(write_bank(tmp_path, 2), server.model())
    for resume in (True, True, False):
        api.run(fields, "r", resume=resume)
    assert len(server.received) == 4
    assert [(run.id, run.done) for run in api.list_results()] == [("r", 2), ("r.2", 2)]


def test_each_trial_is_its_own_call(serve, tmp_path):
    server = serve(lambda _: f"ANSWER: {'ABB'[len(server.received) - 1]}")
    info = api.run(experiment(write_bank(tmp_path, 1), server.model(), trials=3))
    assert sorted(o.grade.score for o in api.results(info.id).outcomes.values()) == [0, 0, 1]


def test_two_processes_never_run_one_experiment_together(serve, tmp_path):
    server = serve(delay=60)
    file = write_experiment(tmp_path, experiment(write_bank(tmp_path, 1), server.model()))
    arguments = ["run", str(file), "--run-id", "r", "--yes"]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.DEVNULL) as first:
        try:
            wait_for(lambda: server.received)
            second = elbench(*arguments)
        finally:
            first.kill()
    assert "already running" in second.stderr
    assert len(server.received) == 1
