import json
import os
import subprocess

import pytest

from elbench_desktop.app import api
from tests.support.running import (
    COMMAND,
    elbench,
    experiment,
    number_of,
    statuses,
    write_bank,
    write_experiment,
)
from tests.support.server import chat

PRICE = {"input": 2, "output": 10}


def at_a_terminal(typed, *arguments):
    keyboard, terminal = pytest.importorskip("pty").openpty()
    try:
        os.write(keyboard, typed.encode())
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60)
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_a_terminal_asks_for_the_price_and_shows_the_estimate(serve, tmp_path):
    server = serve()
    file = write_experiment(tmp_path, experiment(write_bank(tmp_path, 4), server.model()))
    declined = at_a_terminal("n\n", "run", file)
    assert "The price of local is unknown." in declined.stdout
    assert not server.received
    agreed = at_a_terminal("nan\n$2\n10\ny\n", "run", file, "--budget", 1, "--run-id", "a")
    assert "Likely cost: $0.03" in agreed.stdout
    assert api.results("a").info.cost_usd == pytest.approx(4 * 90 / 1e6)


def test_a_fitted_run_pauses_keeps_its_budget_and_goes_on_with_more(serve, tmp_path):
    server = serve(lambda _: chat("ANSWER: A", usage=(20, 1000)))
    model = server.model(price=PRICE, max_tokens=1000)
    file = write_experiment(tmp_path, experiment(write_bank(tmp_path, 50), model))
    flags = ("--budget", 0.1, "--fit-budget")
    figures = json.loads(elbench("estimate", file, *flags, "--json").stdout)
    assert figures["cost_usd"]["likely"] <= 0.1 < figures["cost_usd"]["high"]
    paused = elbench("run", file, *flags, "--run-id", "a")
    assert (paused.returncode, "--budget" in paused.stderr) == (3, True)
    assert elbench("run", file, "--fit-budget", "--run-id", "a").returncode == 3
    assert elbench("run", "--run-id", "a", "--budget", 1).returncode == 0
    assert statuses("a") == {"graded": figures["questions"]}


def test_retry_states_its_price_and_asks_only_for_what_was_cut_off(serve, tmp_path):
    def respond(received):
        cramped = number_of(received) < 2 and received.body["max_tokens"] < 5000
        return chat("", "length") if cramped else "ANSWER: A"

    server = serve(respond)
    api.run(experiment(write_bank(tmp_path, 5), server.model(price=PRICE, max_tokens=99)), "a")
    assert api.retry("a").done == 5
    assert statuses("a") == {"graded": 3, "cut_off": 2}
    server.received.clear()
    done = elbench("results", "retry", "a", "--max-tokens", 5000, "--yes")
    assert "2 answers will be asked again" in done.stdout
    assert "$0.10" in done.stdout
    assert (statuses("a"), len(server.received)) == ({"graded": 5}, 2)
