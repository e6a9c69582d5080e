"""Every vendor's replies, through real runs."""

import asyncio
import itertools
import random
from collections import defaultdict

import pytest
from aiohttp import web

from elbench_desktop.app import api
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.runs import RunState
from tests.support.running import experiment, number_of, statuses, write_bank
from tests.support.server import DROP, refusal
from tests.support.vendors import KEY, SCRIPTS


@pytest.fixture(params=SCRIPTS)
def script(request):
    return SCRIPTS[request.param]


@pytest.fixture
def start(script, serve, tmp_path):
    """Runs `count` questions against `respond`. Gives the run's id and the questions received."""
    with api.Workspace() as workspace:

        def run(respond, count, run_id=None, **fields):
            asked = []

            def route(received):
                if (prepared := script.prepare(received)) is not None:
                    return prepared
                asked.append(received)
                return respond(received)

            server.respond = route
            model = script.model(server, **fields)
            workspace.keys.save(model["base_url"], KEY)
            plan = experiment(write_bank(tmp_path, count), model, reuse_answers=False)
            return asyncio.run(workspace.prepare(Experiment(**plan), run_id).execute()), asked

        server = serve()
        yield run


def test_a_fifth_of_calls_fail_and_every_item_is_marked(script, start):
    chance = random.Random(1)

    def respond(received):
        if chance.random() < 0.2:
            return chance.choice([DROP, refusal(500, "Oops"), web.Response(status=503)])
        return script.answer("ANSWER: A")

    info, asked = start(respond, 25, price={"input": 1, "output": 4})
    assert [o.grade.score for o in api.results(info.id).outcomes.values()] == [1] * 25
    bodies = defaultdict(set)
    for received in asked:
        bodies[number_of(received)].add(received.raw)
    assert len(asked) > 25
    assert all(len(sent) == 1 for sent in bodies.values())
    assert {received.path for received in asked} == {script.path}
    assert all(received.headers[script.key_header].endswith(KEY) for received in asked)


def test_key_credit_and_quota_pause_within_one_wave_and_the_run_goes_on(script, start):
    for words, denial in script.denied.items():
        info, asked = start(lambda _, denial=denial: denial(), 8, "run", max_concurrency=2)
        assert info.state is RunState.PAUSED
        assert words in info.problem
        assert len(asked) <= 2
        assert not statuses(info.id)
    info, _ = start(lambda _: script.answer("ANSWER: A"), 8, "run", max_concurrency=2)
    assert statuses(info.id) == {"graded": 8}


def test_throttling_is_waited_out(script, start):
    turns = itertools.count()
    info, asked = start(
        lambda _: script.answer("ANSWER: A") if next(turns) else script.throttled(0.1), 1, retries=0
    )
    assert statuses(info.id) == {"graded": 1}
    assert asked[1].at - asked[0].at >= 0.1


def test_a_malfunction_is_a_status_and_never_a_mark(script, start):
    cases = [
        ("graded", lambda: script.answer("ANSWER: A")),
        ("failed", lambda: web.Response(text="<h1>Sign in</h1>", content_type="text/html")),
        ("failed", lambda: refusal(200, "Upstream error")),
        ("failed", lambda: web.Response(text='{"choices": [{"message": {"content": "ANSWER: B')),
        ("empty", lambda: script.answer(None)),
        ("cut_off", script.cut_off),
        ("too_long", script.too_long),
        *(("blocked", reply) for reply in script.filtered),
    ]
    info, _ = start(lambda received: cases[number_of(received)][1](), len(cases), retries=0)
    results = api.results(info.id)
    found = {
        results.plan.items[attempt.position].sample_id: (
            outcome.grade.status.value,
            outcome.grade.score,
        )
        for attempt, outcome in results.outcomes.items()
    }
    assert found == {
        f"q{n}": (status, 1 if status == "graded" else None) for n, (status, _) in enumerate(cases)
    }


def test_an_echoed_key_is_stored_nowhere(script, start, home):
    def respond(received):
        if number_of(received):
            return refusal(400, f"Bad {KEY}, or {KEY[:20]}, or {KEY[:6]}****{KEY[-6:]}")
        return script.answer(f"You sent {KEY}, ending {KEY[-16:]}.\nANSWER: A")

    info, _ = start(respond, 2)
    assert statuses(info.id) == {"graded": 1, "failed": 1}
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"You sent [key], ending [key]." in stored
    assert not any(KEY[n : n + 6].encode() in stored for n in range(len(KEY) - 5))
