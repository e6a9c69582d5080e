import asyncio
from collections import Counter
from itertools import pairwise

import pytest

from elbench_desktop.app import api
from elbench_desktop.engine.gates import Gate
from tests.support.running import experiment, statuses, write_bank


@pytest.mark.parametrize(
    ("model", "fields", "peak"),
    [
        ({}, {}, 100),
        ({}, {"max_concurrency": 7}, 7),
        ({}, {"providers": {"openai_compatible": {"max_concurrency": 9}}}, 9),
        ({"max_concurrency": 4}, {}, 8),
    ],
)
def test_concurrency_reaches_its_limit_and_no_further(serve, tmp_path, model, fields, peak):
    server = serve(delay=lambda _: 1.5 if len(server.received) <= peak else 0)
    models = server.model("a", **model), server.model("b", **model)
    api.run(experiment(write_bank(tmp_path, peak), *models, **fields))
    assert server.peak == peak


def test_requests_per_minute_are_shared_by_a_providers_models(serve, tmp_path):
    server = serve()
    limits = {"openai_compatible": {"requests_per_minute": 600}}
    bank = write_bank(tmp_path, 5)
    api.run(experiment(bank, server.model("a"), server.model("b"), providers=limits))
    times = [received.at for received in server.received]
    assert len(times) == 10
    assert sum(b - a for a, b in pairwise(times)) > 0.6


def test_a_call_that_outlasts_its_timeout_is_sent_again(serve, tmp_path):
    server = serve(delay=lambda _: 30 if len(server.received) == 1 else 0)
    info = api.run(experiment(write_bank(tmp_path, 1), server.model(timeout=0.7)))
    assert statuses(info.id) == {"graded": 1}
    assert len(server.received) == 2


def test_a_gate_admits_in_order_and_survives_a_cancelled_wait():
    async def scenario():
        gate, entered = Gate(10), []

        async def enter(weight):
            await gate.enter(weight)
            entered.append(weight)

        await gate.enter(25)
        tasks = [asyncio.create_task(enter(weight)) for weight in (9, 6, 4, 1)]
        await asyncio.sleep(0)
        tasks[0].cancel()
        gate.leave(25)
        await asyncio.sleep(0)
        assert (entered, gate.used) == ([6, 4], 10)
        gate.leave(6)
        await asyncio.gather(*tasks, return_exceptions=True)
        assert entered == [6, 4, 1]

    asyncio.run(scenario())


def test_a_text_too_long_for_the_window_is_skipped_without_a_call(serve):
    server = serve(lambda _: "123456")
    grid = {"context_lengths": [1000, 3800, 8000], "depth_percents": [0.5]}
    models = [server.model("small", context_window=4096), server.model("large")]
    assert api.run({"models": models, "tests": [{"haystack": grid}]}, "r").state == "finished"
    asked = Counter(received.body["model"] for received in server.received)
    assert asked == {"small": 1, "large": 3}
    grades = [outcome.grade for outcome in api.results("r").outcomes.values()]
    assert [g.details for g in grades if g.status == "too_long"] == [{"skipped": True}] * 2
