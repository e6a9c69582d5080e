import asyncio
import random
from collections import Counter

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.retrying import offer_retry
from tests.support.running import best_verdict, experiment, number_of, statuses, write_bank
from tests.support.server import chat, refusal

PRICE = {"input": 1, "output": 4}


class Bill:
    """A provider that counts 30% more input tokens than we would, and thinks at length."""

    def __init__(self, seed, thinking=(50, 3000)):
        self.dice, self.thinking, self.total = random.Random(seed), thinking, 0.0

    def __call__(self, received):
        body = received.body
        read = round(1.3 * sum(len(m["content"]) / 4 + 4 for m in body["messages"]))
        needed = self.dice.randint(*self.thinking)
        written = min(needed, body["max_tokens"])
        self.total += (read * PRICE["input"] + written * PRICE["output"]) / 1e6
        if written < needed:
            return chat(None, "length", (read, written), reasoning_content="Hmm")
        text = best_verdict(received) if "response_format" in body else "ANSWER: A"
        return chat(text, usage=(read, written), reasoning_content="Hmm")


def progress(results):
    done = Counter(attempt.model_id for attempt in results.outcomes)
    return [done[model.id] for model in results.plan.experiment.models]


@pytest.mark.parametrize("batch", range(4))
def test_200_seeded_runs_keep_within_the_budget_and_use_nine_tenths_of_it(serve, tmp_path, batch):
    server = serve()
    banks = []
    for judged in (False, True):
        (tmp_path / str(judged)).mkdir()
        banks.append(write_bank(tmp_path / str(judged), 60, open_questions=judged))
    with api.Workspace() as workspace:
        for seed in range(50 * batch, 50 * batch + 50):
            bill = server.respond = Bill(seed)
            limit = bill.dice.choice([{}, {"max_tokens": 3000}])
            budget = bill.dice.uniform(0.1, 0.3)
            models = [server.model(name, price=PRICE, **limit) for name in ("a", "b", "judge")]
            fields = experiment(banks[seed % 2], *models[:2], judge=models[2], budget_usd=budget)
            run = workspace.prepare(api.parse_experiment(fields), None, resume=False)
            info = asyncio.run(run.execute())
            assert info.out_of_budget, seed
            assert 0.9 * budget <= bill.total <= budget, seed
            assert info.cost_usd == pytest.approx(bill.total), seed
            first, second = progress(run.snapshot())
            assert abs(first - second) <= 1 + seed % 2, seed


def test_a_full_wave_keeps_within_the_budget_with_a_slow_and_a_free_model(serve, tmp_path):
    bill = Bill(1, thinking=(400, 500))
    slow, free = serve(bill, delay=0.05), serve()
    models = (
        slow.model("slow", price=PRICE, max_tokens=500),
        free.model("free", price={"input": 0, "output": 0}),
    )
    fields = experiment(write_bank(tmp_path, 400), *models, budget_usd=0.5)
    info = api.run(fields, "r")
    assert "budget of $0.50" in info.problem
    assert 0.45 <= bill.total <= 0.5
    first, second = progress(api.results("r"))
    assert abs(first - second) <= 1

    assert api.run(fields, "r").out_of_budget
    assert api.run(fields | {"budget_usd": None}, "r").out_of_budget
    assert bill.total <= 0.5
    assert api.run(fields | {"budget_usd": 5}, "r").state == "finished"
    assert statuses("r") == {"graded": 800}
    assert len(free.received) == 400


def test_a_call_that_timed_out_counts_as_spent(serve, tmp_path):
    server = serve(delay=5)
    model = server.model(price=PRICE, max_tokens=10_000, timeout=0.2)
    info = api.run(experiment(write_bank(tmp_path, 10), model, budget_usd=0.13))
    assert info.out_of_budget
    assert sum(r.body["max_tokens"] * PRICE["output"] / 1e6 for r in server.received) <= 0.13


def test_a_budget_needs_every_price(serve, tmp_path):
    server = serve()
    with pytest.raises(api.UserError, match="price of local is unknown"):
        api.run(experiment(write_bank(tmp_path, 2), server.model(), budget_usd=1))
    assert not server.received


def test_a_reply_with_no_token_counts_is_not_free(serve, tmp_path):
    server = serve(lambda _: chat("ANSWER: A", usage=(None, None)))
    assert api.run(experiment(write_bank(tmp_path, 2), server.model(price=PRICE))).cost_usd > 0


def test_cut_off_and_failed_answers_are_retried_alone_at_the_stated_price(serve, tmp_path):
    def respond(received):
        room, number = received.body["max_tokens"], number_of(received)
        if number == 0 and room == 100:
            return refusal(400, "odd")
        return chat("", "length", (20, room)) if number < 3 and room < 300 else "ANSWER: A"

    server = serve(respond)
    fields = experiment(write_bank(tmp_path, 10), server.model(price=PRICE, max_tokens=100))
    before = api.run(fields, "r")
    assert statuses("r") == {"graded": 7, "cut_off": 2, "failed": 1}
    offer = offer_retry(api.results("r"))
    with api.Workspace() as workspace:
        after = asyncio.run(workspace.retry("r").execute())
    assert (after.state, statuses("r")) == ("finished", {"graded": 10})
    assert [received.body["max_tokens"] for received in server.received[10:]] == [400] * 3
    assert 0 < after.cost_usd - before.cost_usd <= offer.most_usd
    assert api.run(fields, "r").state == "finished"
