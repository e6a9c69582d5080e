"""From a server's reply to the summary: a malfunction never becomes a mark."""

import json

import pytest

from elbench_desktop.app import api
from tests.support.running import (
    elbench,
    experiment,
    number_of,
    statuses,
    write_bank,
)
from tests.support.server import chat, refusal


def verdict(received, mark=None):
    schema = received.body["response_format"]["json_schema"]["schema"]
    criteria = schema["properties"]["marks"]["properties"]
    marks = {name: mark or scale["maximum"] for name, scale in criteria.items()}
    return json.dumps({"reason": "Fine.", "marks": marks})


def test_cut_off_replies_are_counted_apart_and_withhold_the_headline(serve, tmp_path):
    server = serve(lambda r: chat("", "length") if number_of(r) < 4 else "ANSWER: A")
    api.run(experiment(write_bank(tmp_path, 10), server.model()), "r")
    assert statuses("r") == {"graded": 6, "cut_off": 4}
    overall = api.summary("r").models[0].overall
    assert (overall.value, overall.range) == (None, (60, 100))
    assert "4 cut off" in elbench("results", "show", "r", check=True).stdout


def test_reasoning_alone_is_paid_for_and_never_marked(serve, tmp_path):
    thinking = chat(None, usage=(20, 1000), reasoning_content="Maybe A... ANSWER: A")
    server = serve(lambda r: thinking if number_of(r) == 0 else chat("ANSWER: A", usage=(20, 10)))
    model = server.model(max_tokens=2000, price={"input": 0, "output": 10})
    info = api.run(experiment(write_bank(tmp_path, 3), model))
    assert (info.state, statuses(info.id)) == ("finished", {"graded": 2, "empty": 1})
    assert len(server.received) == 3
    assert info.cost_usd == pytest.approx(0.0102)


@pytest.mark.parametrize(
    "unusable",
    [
        lambda _: "Sorry, I can't assess that.",
        lambda _: '{"score": 40}',
        lambda received: verdict(received, 40),
        lambda _: refusal(503, "Error 503"),
    ],
)
def test_an_unusable_verdict_is_retried_then_left_out_of_the_mean(serve, tmp_path, unusable):
    judge = serve(lambda r: unusable(r) if number_of(r) == 0 else verdict(r))
    bank = write_bank(tmp_path, 25, open_questions=True)
    info = api.run(experiment(bank, serve().model(), judge=judge.model("judge", retries=1)))
    assert statuses(info.id) == {"graded": 24, "ungraded": 1}
    assert 2 <= sum(number_of(received) == 0 for received in judge.received) <= 4
    overall = api.summary(info.id).models[0].overall
    assert (overall.value, overall.range) == (100, (96, 100))
