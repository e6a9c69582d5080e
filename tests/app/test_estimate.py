"""Estimates and fitted tests, held against real runs on a loopback server."""

import json
import socket
from collections import Counter

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.items import Role
from elbench_desktop.core.runs import RunState
from elbench_desktop.core.tokens import count_tokens
from tests.support.running import best_verdict, experiment, write_bank
from tests.support.server import chat

PRICE = {"input": 2, "output": 10}
GRID = {"context_lengths": [1000, 2000, 4000, 8000, 16000], "trials_per_cell": 2}
REMOTE = {"provider": "openai_compatible", "base_url": "https://example.org/v1", "model": "m"}


def replying(words, thinking):
    def respond(received):
        body = received.body
        text = "Let us look at it. " * (words // 5) + "\nANSWER: A"
        if "response_format" in body:
            text = best_verdict(received)
        sent = sum(count_tokens(message["content"]) + 4 for message in body["messages"])
        return chat(text, usage=(sent, count_tokens(text) + thinking))

    return respond


def cast(server):
    return {
        "models": [server.model(name, price=PRICE) for name in ("one", "two")],
        "judge": server.model("judge", price=PRICE),
        "student": server.model("pupil", price=PRICE),
    }


@pytest.mark.parametrize(("words", "thinking"), [(5, 0), (150, 1800)])
@pytest.mark.parametrize(
    "test",
    [
        {"suite": "starter", "max_samples": 24},
        {"haystack": {"context_lengths": [1000, 8000], "language": "zh"}},
        {"haystack": {"context_lengths": [2000], "scoring": {"method": "judge"}}},
        {"haystack": {"context_lengths": [1000, 2000, 4000], "find_limit": True}},
    ],
)
def test_a_run_lands_inside_the_range_for_each_model(serve, test, words, thinking):
    server = serve(replying(words, thinking))
    fields = cast(server) | {"tests": [test]}
    figures = api.estimate(fields)
    assert not server.received
    run = api.run(fields)
    assert figures.cost_usd.low <= run.cost_usd <= figures.cost_usd.high
    calls, spent = Counter(), Counter()
    for received in server.received:
        usage = server.respond(received)["usage"]
        calls[received.body["model"]] += 1
        spent[received.body["model"]] += (
            2 * usage["prompt_tokens"] + 10 * usage["completion_tokens"]
        )
    assert set(calls) <= {model.model_id for model in figures.models}
    for model in figures.models:
        assert model.calls.low <= calls[model.model_id] <= model.calls.high
        assert model.cost_usd.low <= spent[model.model_id] / 1e6 <= model.cost_usd.high
    if "suite" in test:
        assert {model.role for model in figures.models} == set(Role)


def test_skipped_cells_are_those_that_the_run_skips(serve):
    server = serve(replying(5, 0))
    models = [server.model(price=PRICE, context_window=5000)]
    fields = {"models": models, "tests": [{"haystack": {"context_lengths": [1000, 8000]}}]}
    figures = api.estimate(fields)
    api.run(fields)
    assert [(s.cells, s.context_lengths) for s in figures.skipped] == [(5, (8000,))]
    assert figures.calls.high == len(server.received) == 5


def test_an_unknown_price_is_named_and_no_network_is_used(tmp_path, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it went online"))
    listed = {"provider": "openai", "model": "gpt-5.4"}
    figures = api.estimate(experiment(write_bank(tmp_path, 9), REMOTE, listed))
    assert (figures.cost_usd, figures.unknown_prices) == (None, ("m",))
    assert figures.models[1].cost_usd.low > 0


def test_limits_shape_the_time_and_the_top(tmp_path):
    bank = write_bank(tmp_path, 61)
    free = api.estimate(experiment(bank, REMOTE))
    held = api.estimate(experiment(bank, REMOTE | {"requests_per_minute": 2, "max_tokens": 50}))
    assert free.seconds.low < 1800 == held.seconds.low
    assert held.models[0].output_tokens.high == 61 * 50 < free.models[0].output_tokens.high


@pytest.mark.parametrize("usd", [1.5, 3])
def test_a_fitted_run_is_balanced_and_finishes(serve, usd):
    server = serve(replying(100, 300))
    fields = cast(server) | {"tests": [{"suite": "starter"}, {"haystack": GRID}], "trials": 2}
    fields["models"] = fields["models"][:1]
    fitted = api.fit_to_budget(fields, usd)
    assert 0.8 * usd <= api.estimate(fitted).cost_usd.likely <= usd
    assert {0, 1} < set(fitted.tests[1].haystack.depth_percents)
    run = api.run(fitted)
    assert run.state is RunState.FINISHED
    plan = api.results(run.id).plan
    assert {item.part for item in plan.items} == {p.id for p in plan.parts.values() if p.weight}


def test_fitting_keeps_what_fits_and_drops_repeats_first(tmp_path):
    fields = experiment(write_bank(tmp_path, 100), REMOTE | {"price": PRICE})
    once = api.estimate(fields).cost_usd.likely
    fitted = [api.fit_to_budget(fields | {"trials": 3}, once * times) for times in (9, 2.5, 0.5)]
    assert [each.trials for each in fitted] == [3, 2, 1]
    assert [each.tests[0].max_samples for each in fitted] == [None, None, 49]


@pytest.mark.parametrize(
    ("model", "usd", "words"),
    [
        (REMOTE | {"price": PRICE}, 0, "even the smallest"),
        (REMOTE | {"price": PRICE}, 0.001, r"needs about \$0.01"),
        (REMOTE | {"price": PRICE}, -1, "budget_usd"),
        (REMOTE, 5, "price of m is unknown"),
    ],
)
def test_what_cannot_be_fitted_says_why(tmp_path, model, usd, words):
    with pytest.raises(InputError, match=words):
        api.fit_to_budget(experiment(write_bank(tmp_path, 9), model), usd)


def test_exports_mark_reused_answers_and_show_what_was_paid(serve, tmp_path):
    fields = experiment(write_bank(tmp_path, 3), serve().model(price=PRICE))
    for name, reused in (("first", False), ("second", True)):
        run = api.run(fields, name)
        api.export(name, "jsonl", tmp_path / "rows")
        rows = [json.loads(line) for line in (tmp_path / "rows").read_text().splitlines()]
        assert {row["reused"] for row in rows} == {reused}
        assert sum(row["cost_usd"] for row in rows) == pytest.approx(run.cost_usd)
        api.export(name, "html", tmp_path / "page")
        assert ("3 answers were reused" in (tmp_path / "page").read_text("utf-8")) is reused
