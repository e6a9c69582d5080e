import asyncio

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.experiment import ModelSpec
from tests.support.running import experiment, statuses, write_bank
from tests.support.server import chat, refusal


def test_the_request_holds_the_users_settings_and_nothing_needless(serve, tmp_path):
    server = serve()
    model = server.model(system_prompt="Be brief.", max_tokens=9, extra_params={"top_k": 3})
    api.run(experiment(write_bank(tmp_path, 1), model))
    (received,) = server.received
    body = received.body
    assert body.pop("messages")[0] == {"role": "system", "content": "Be brief."}
    assert body == {"model": "local", "max_tokens": 9, "temperature": 0, "top_k": 3}
    assert "authorization" not in received.headers


def test_a_reasoning_model_works_at_the_default_settings(serve, tmp_path):
    def respond(received):
        if "max_tokens" in received.body:
            return refusal(400, "Unsupported: 'max_tokens'. Use 'max_completion_tokens'.")
        if "temperature" in received.body:
            return refusal(400, "Unsupported value: 'temperature' does not support 0.")
        return "ANSWER: A"

    server = serve(respond)
    info = api.run(experiment(write_bank(tmp_path, 5), server.model(), max_concurrency=1))
    assert (statuses(info.id), len(server.received)) == ({"graded": 5}, 7)


def test_cost_follows_the_price_and_is_unknown_without_one(serve, tmp_path):
    server, bank = serve(lambda _: chat("A", usage=(1000, 500))), write_bank(tmp_path, 2)
    priced = server.model(price={"input": 1, "output": 4})
    assert api.run(experiment(bank, priced)).cost_usd == pytest.approx(0.006)
    assert api.run(experiment(bank, server.model("other"))).cost_usd is None


def test_half_a_surrogate_pair_is_stored(serve, tmp_path):
    server = serve(lambda _: "\ud83d\x00\nANSWER: A")
    assert statuses(api.run(experiment(write_bank(tmp_path, 1), server.model())).id)["graded"]


def test_models_are_listed_and_tested(serve):
    server = serve()
    with api.Workspace() as workspace:
        assert [
            m.id
            for m in asyncio.run(workspace.accounts.list_models("openai_compatible", server.url))
        ] == ["local", "other"]
        assert "answered" in asyncio.run(workspace.accounts.test_model(ModelSpec(**server.model())))
        server.respond = lambda _: refusal(401, "who are you?")
        with pytest.raises(api.UserError, match="needs a key"):
            asyncio.run(workspace.accounts.test_model(ModelSpec(**server.model())))
