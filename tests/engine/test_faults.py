import random
from collections import Counter

import pytest
from aiohttp import web

from elbench_desktop.app import api
from tests.support.ports import free_port
from tests.support.running import best_verdict, experiment, number_of, statuses, write_bank
from tests.support.server import DROP, chat, refusal


def test_every_item_is_marked_though_a_fifth_of_calls_fail(serve, tmp_path):
    dice = random.Random(1)
    faults = [lambda: DROP, lambda: refusal(503, "busy")]
    server = serve(lambda _: dice.choice(faults)() if dice.random() < 0.2 else "ANSWER: A")
    info = api.run(experiment(write_bank(tmp_path, 200), server.model()))
    assert statuses(info.id) == {"graded": 200}
    assert len(server.received) > 200
    assert len({received.raw for received in server.received}) == 200  # a retry is identical


def test_retries_are_bounded_and_a_failure_is_no_mark(serve, tmp_path):
    server = serve(lambda r: refusal(500, "oops") if number_of(r) == 0 else "ANSWER: A")
    info = api.run(experiment(write_bank(tmp_path, 4), server.model(retries=2)))
    assert (info.state, statuses(info.id)) == ("finished", {"graded": 3, "failed": 1})
    assert Counter(map(number_of, server.received))[0] == 6  # three tries, and again in the sweep
    overall = api.summary(info.id).models[0].overall
    assert (overall.value, overall.range) == (None, (75, 100))


def test_a_rejected_request_is_sent_once(serve, tmp_path):
    server = serve(lambda r: refusal(400, "odd") if number_of(r) == 0 else "ANSWER: A")
    info = api.run(experiment(write_bank(tmp_path, 3), server.model()))
    assert (statuses(info.id)["failed"], len(server.received)) == (1, 3)


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (lambda: refusal(401, "Incorrect API key"), "needs a key"),
        (lambda: refusal(429, "Quota exhausted, resets on Monday"), "resets on Monday"),
        (lambda: refusal(402, "pay up"), "out of credit"),
        (lambda: refusal(404, "model 'lokal' not found"), "It offers: local, other"),
        (lambda: web.Response(status=404, text="nope"), "often ends in /v1"),
    ],
)
def test_what_only_the_user_can_mend_pauses_within_one_wave(serve, tmp_path, response, words):
    server = serve(lambda _: response())
    fields = experiment(write_bank(tmp_path, 50), server.model(), max_concurrency=5)
    info = api.run(fields, "r")
    assert (info.state, info.done) == ("paused", 0)
    assert words in info.problem
    assert len(server.received) <= 5

    server.respond = lambda _: "ANSWER: A"
    assert api.run(fields, "r").state == "finished"


def test_a_wrong_address_pauses_and_can_be_mended(serve, tmp_path):
    server, bank, port = serve(), write_bank(tmp_path, 3), free_port()
    info = api.run(experiment(bank, server.model(base_url=f"http://127.0.0.1:{port}/v1")), "r")
    assert (info.state, info.done) == ("paused", 0)
    assert f"Nothing answers at 127.0.0.1:{port}" in info.problem
    assert api.run(experiment(bank, server.model()), "r").done == 3


@pytest.mark.parametrize("count", [2, 400])
def test_a_model_that_only_fails_pauses_the_run(serve, tmp_path, count):
    server = serve(lambda _: refusal(500, "down"))
    fields = experiment(write_bank(tmp_path, count), server.model(retries=0), max_concurrency=5)
    info = api.run(fields, "r")
    assert info.state == "paused"
    assert "Every call to local is failing" in info.problem
    assert len(server.received) < 40

    server.respond = lambda _: "ANSWER: A"
    api.run(fields, "r")
    assert statuses("r") == {"graded": count}


def test_throttling_obeys_retry_after(serve, tmp_path):
    def respond(_):
        first = len(server.received) == 1
        return refusal(429, "slow down", {"Retry-After": "1"}) if first else "ANSWER: A"

    server = serve(respond)
    info = api.run(experiment(write_bank(tmp_path, 2), server.model(max_concurrency=1)))
    assert statuses(info.id) == {"graded": 2}
    assert server.received[1].at - server.received[0].at >= 1


@pytest.mark.parametrize(
    ("response", "status"),
    [
        (lambda: chat("ANSWER: A", "length"), "cut_off"),
        (lambda: chat(None, reasoning_content="Maybe A..."), "empty"),
        (lambda: chat("<think>ANSWER: A</think>"), "empty"),
        (lambda: chat("", "content_filter"), "blocked"),
        (lambda: refusal(400, "filtered", code="content_filter"), "blocked"),
        (lambda: refusal(400, "too big", code="context_length_exceeded"), "too_long"),
        (lambda: web.Response(text="<html>ANSWER: A</html>", content_type="text/html"), "failed"),
        (lambda: {"error": {"message": "upstream died"}}, "failed"),
        (lambda: {"choices": []}, "failed"),
        (lambda: chat("x" * 10_000_001), "failed"),
    ],
)
def test_a_malfunction_is_a_status_and_never_a_score(serve, tmp_path, response, status):
    server = serve(lambda r: response() if number_of(r) == 0 else "ANSWER: A")
    info = api.run(experiment(write_bank(tmp_path, 2), server.model()))
    assert statuses(info.id) == {"graded": 1, status: 1}
    assert {o.grade.score for o in api.results(info.id).outcomes.values()} == {1, None}


@pytest.mark.parametrize(
    ("model", "limits", "status"),
    [({}, [8192, 32768], "graded"), ({"max_tokens": 50}, [50], "cut_off")],
)
def test_more_room_is_given_once_unless_the_user_set_a_limit(
    serve, tmp_path, model, limits, status
):
    server = serve(lambda r: chat("ANSWER: A", "stop" if r.body["max_tokens"] > 8192 else "length"))
    info = api.run(experiment(write_bank(tmp_path, 1), server.model(**model)))
    assert [received.body["max_tokens"] for received in server.received] == limits
    assert statuses(info.id) == {status: 1}


def test_a_silently_shortened_input_is_too_long_not_wrong(serve):
    server = serve(lambda _: chat("I cannot find it.", usage=(2050, 5)))
    grid = {"context_lengths": [2000, 12000], "depth_percents": [0]}
    info = api.run({"models": [server.model()], "tests": [{"haystack": grid}]})
    assert statuses(info.id) == {"graded": 1, "too_long": 1}


def test_a_failed_judge_is_asked_again_but_the_tested_model_is_not(serve, tmp_path):
    tested = serve()
    judge = serve(lambda r: refusal(503, "busy") if len(judge.received) == 1 else best_verdict(r))
    bank = write_bank(tmp_path, 1, open_questions=True)
    info = api.run(experiment(bank, tested.model(), judge=judge.model("judge", retries=0)))
    assert statuses(info.id) == {"graded": 1}
    assert (len(tested.received), len(judge.received)) == (1, 2)
