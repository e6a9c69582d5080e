from itertools import cycle

import pytest

from elbench_desktop.app import api
from tests.support.running import experiment, statuses, write_bank
from tests.support.server import chat

PRICE = {"input": 1, "output": 4}


def test_another_experiment_reuses_answers_for_nothing_and_says_so(serve, tmp_path):
    server = serve()
    first = api.run(experiment(write_bank(tmp_path, 3), server.model(price=PRICE)))
    renamed = server.model(price=PRICE) | {"id": "renamed"}
    second = api.run(experiment(write_bank(tmp_path, 4), renamed))
    assert len(server.received) == 4
    assert second.cost_usd == pytest.approx(first.cost_usd / 3)
    usages = [outcome.usage for outcome in api.results(second.id).outcomes.values()]
    assert sorted(usage.reused for usage in usages) == [False, True, True, True]
    assert {usage.cost_usd for usage in usages} == {second.cost_usd}


def test_starting_afresh_asks_again(serve, tmp_path):
    server = serve()
    fields = experiment(write_bank(tmp_path, 2), server.model())
    api.run(fields, "r")
    api.run(fields, "r", resume=False)
    api.run(fields | {"reuse_answers": False})
    assert len(server.received) == 6


def test_each_trial_is_its_own_answer(serve, tmp_path):
    letters = cycle("ABC")
    server = serve(lambda _: f"ANSWER: {next(letters)}")
    fields = experiment(write_bank(tmp_path, 1), server.model(), trials=3)
    for run_id in ("first", "second"):
        api.run(fields, run_id)
        with api.Workspace() as workspace:
            assert len({t.response for t in workspace.transcripts(run_id).values()}) == 3
    assert len(server.received) == 3


@pytest.mark.parametrize(
    "change",
    [
        {"max_tokens": 800},
        {"temperature": 1},
        {"model": "other"},
        {"system_prompt": "Be brief."},
        {"extra_params": {"top_p": 0.5}},
    ],
)
def test_any_other_request_is_a_new_call(serve, tmp_path, change):
    server, bank = serve(), write_bank(tmp_path, 1)
    api.run(experiment(bank, server.model(max_tokens=8)))
    api.run(experiment(bank, server.model(max_tokens=8) | change))
    assert len(server.received) == 2


def test_another_address_is_a_new_call(serve, tmp_path):
    first, second, bank = serve(), serve(), write_bank(tmp_path, 1)
    api.run(experiment(bank, first.model()))
    api.run(experiment(bank, second.model()))
    assert len(second.received) == 1


def test_incomplete_and_invalid_replies_are_not_reused(serve, tmp_path):
    tested, judge = serve(lambda _: chat("An", "length")), serve(lambda _: "No idea.")
    bank = write_bank(tmp_path, 1, open_questions=True)
    fields = experiment(bank, tested.model(max_tokens=8), judge=judge.model("judge"))
    assert statuses(api.run(fields).id) == {"cut_off": 1}
    tested.respond = lambda _: "An essay."
    for _ in range(2):
        assert statuses(api.run(fields).id) == {"ungraded": 1}
    assert (len(tested.received), len(judge.received)) == (2, 6)
