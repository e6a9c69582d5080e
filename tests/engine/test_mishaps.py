"""Kills, a full disk, a damaged file, a lost network and a sleeping laptop."""

import json
import random
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from elbench_desktop.app import api
from tests.support.running import (
    COMMAND,
    best_verdict,
    elbench,
    experiment,
    query,
    statuses,
    wait_for,
    write_bank,
    write_experiment,
)
from tests.support.scenarios import install_scenarios, teaching
from tests.support.server import refusal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def arguments_for(folder, fields):
    return ["run", str(write_experiment(folder, fields)), "--run-id", "r", "--yes"]


@contextmanager
def started(arguments):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*COMMAND, *arguments], **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def test_twenty_kills_lose_no_saved_reply_and_double_none(serve, tmp_path, home):
    file = home / "results.sqlite"

    def respond(received):
        numbered = f"Reply {len(server.received)}. ANSWER: A"
        return best_verdict(received) if "response_format" in received.body else numbered

    server, dice = serve(respond, delay=0.02), random.Random(1)
    install_scenarios(tmp_path / "data")
    fields = teaching(server.model(), count=3, judge=server.model("judge"), max_concurrency=4)
    fields["tests"].append({"questions": str(write_bank(tmp_path, 6))})
    arguments = arguments_for(tmp_path, fields | {"trials": 20})
    saved = []
    for _ in range(20):
        moment = len(server.received) + dice.randint(1, 12)
        with started(arguments) as process:
            wait_for(lambda: len(server.received) >= moment)  # noqa: B023
            assert process.poll() is None
        earlier, saved = saved, query(file, "SELECT * FROM calls ORDER BY key")
        assert saved[: len(earlier)] == earlier

    server.delay = 0
    assert elbench(*arguments).returncode == 0
    total = api.results("r").info.total
    assert statuses("r") == {"graded": total}
    assert query(file, "SELECT count(*) FROM grades") == [(total,)]
    calls = [
        json.loads(row) for (row,) in query(file, "SELECT json FROM calls WHERE role != 'judge'")
    ]
    with api.Workspace() as workspace:
        turns = [turn for t in workspace.transcripts("r").values() for turn in t.turns]
    spoken = [turn.text for turn in turns if turn.text.startswith("Reply")]
    assert sorted(spoken) == sorted(call["reply"]["text"] for call in calls)
    assert len(spoken) > 2 * total
    assert len(server.received) <= query(file, "SELECT count(*) FROM calls")[0][0] + 20 * 4


@posix
def test_a_full_disk_pauses_the_run_and_loses_nothing(serve, tmp_path, home):
    import resource

    server = serve(lambda _: "Long. " * 500 + "ANSWER: A")
    fields = experiment(write_bank(tmp_path, 300), server.model(), max_concurrency=5)
    arguments = arguments_for(tmp_path, fields)
    full = f"import resource as r, os, sys; r.setrlimit({resource.RLIMIT_FSIZE}, (900_000,) * 2)"
    launch = [sys.executable, "-c", f"{full}; os.execv(sys.argv[1], sys.argv[1:])", *COMMAND]
    result = subprocess.run([*launch, *arguments], capture_output=True, encoding="utf-8")
    assert result.returncode == 3
    assert "free some space" in result.stderr
    assert "Traceback" not in result.stderr
    with api.Workspace() as workspace:
        marked = workspace.results("r").outcomes.keys()
        assert marked
        assert marked <= workspace.transcripts("r").keys()

    assert elbench(*arguments).returncode == 0
    assert statuses("r") == {"graded": 300}
    assert len(server.received) <= 300 + 2 * 5


def test_damage_in_the_middle_of_the_file_is_explained_and_not_made_worse(serve, tmp_path, home):
    api.run(experiment(write_bank(tmp_path, 500), serve().model()), "r")
    file = home / "results.sqlite"
    whole = file.read_bytes()
    damaged = whole[:8192] + b"\xff" * (len(whole) - 8192)
    file.write_bytes(damaged)
    result = elbench("results", "show", "r")
    assert "is damaged" in result.stderr
    assert "Traceback" not in result.stderr
    assert file.read_bytes() == damaged


def test_two_programs_run_their_own_experiments_in_one_library(serve, tmp_path):
    server = serve(delay=0.01)
    fields = experiment(write_bank(tmp_path, 400), server.model(), max_concurrency=4)
    with started(arguments_for(tmp_path, fields)) as other:
        wait_for(lambda: server.received)
        api.run(fields, "beside", resume=False)
        assert other.wait() == 0
    assert statuses("r") == statuses("beside") == {"graded": 400}


def test_losing_the_network_pauses_the_run_and_fails_no_item(serve, tmp_path):
    server = serve(delay=0.01)
    fields = experiment(write_bank(tmp_path, 300), server.model(retries=0), max_concurrency=10)

    def unplug():
        wait_for(lambda: len(server.received) >= 50)
        server.close()

    unplugging = threading.Thread(target=unplug)
    unplugging.start()
    info = api.run(fields, "r")
    unplugging.join()
    assert (info.state, set(statuses("r"))) == ("paused", {"graded"})
    assert "online" in info.problem

    serve(port=server.port)
    assert api.run(fields, "r").state == "finished"
    assert statuses("r") == {"graded": 300}


def test_a_gateway_that_has_lost_the_network_fails_no_item(serve, tmp_path):
    server = serve(lambda _: "ANSWER: A" if len(server.received) < 30 else refusal(502, "no route"))
    info = api.run(experiment(write_bank(tmp_path, 200), server.model(), max_concurrency=10), "r")
    assert (info.state, set(statuses("r"))) == ("paused", {"graded"})


@posix
def test_sleeping_past_the_timeout_fails_no_item(serve, tmp_path):
    server = serve(delay=60)
    fields = experiment(write_bank(tmp_path, 4), server.model(timeout=1, retries=0))
    with started(arguments_for(tmp_path, fields)) as process:
        for nap in (1, 2):  # the second would use up the last sweep, if the first had counted
            wait_for(lambda: len(server.received) == 4 * nap)  # noqa: B023
            process.send_signal(signal.SIGSTOP)
            threading.Event().wait(2.2)
            server.delay = 60 if nap == 1 else 0
            process.send_signal(signal.SIGCONT)
        assert process.wait() == 0
    assert statuses("r") == {"graded": 4}


def test_throttling_lowers_concurrency_and_it_recovers(serve, tmp_path):
    crowd = []

    def respond(_):
        crowd.append(server.in_flight)
        return refusal(429, "slow", {"Retry-After": "0.2"}) if len(crowd) <= 16 else "ANSWER: A"

    server = serve(respond, delay=0.05)
    api.run(experiment(write_bank(tmp_path, 300), server.model(), max_concurrency=16), "r")
    assert statuses("r") == {"graded": 300}
    assert max(crowd[16:24]) <= 8 < max(crowd[200:])
