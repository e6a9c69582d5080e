"""What a model wants is learnt from its refusals, and what differs between vendors is data."""

import asyncio
from contextlib import aclosing

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.calls import CallError, Fault, Finish, Message, Request
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.redaction import Redactor
from elbench_desktop.providers.registry import Providers
from elbench_desktop.providers.vendors import vendors
from tests.support.server import chat, refusal
from tests.support.vendors import KEY, delta, events, response


@pytest.fixture
def using(home):
    def use(work):
        async def run():
            async with aclosing(Providers(Keys(), home)) as providers:
                return await work(providers)

        return asyncio.run(run())

    return use


@pytest.fixture
def ask(using):
    def ask(server, provider="openai", times=1, schema=None, **fields):
        spec = ModelSpec(**server.model("m", provider=provider, **fields))
        request = Request(messages=(Message("user", "Hi"),), max_tokens=8192, schema=schema)

        async def work(providers):
            model = providers.connect(spec, KEY)
            return [await model.complete(request) for _ in range(times)][-1]

        return using(work)

    return ask


def test_a_model_that_needs_responses_is_found_out_once(serve, ask):
    def respond(received):
        if received.path != "/v1/responses":
            return refusal(404, "This model is only supported in v1/responses.")
        if "temperature" in received.body:
            return refusal(400, "Unsupported parameter: 'temperature'")
        return response("A")

    server = serve(respond)
    reply = ask(server, times=2, schema={"type": "object"})
    assert (reply.text, reply.reasoning, reply.output_tokens) == ("A", "Hmm.", 5)
    assert len(server.received) == 4
    body = server.received[-1].body
    assert body.pop("text")["format"]["schema"] == {"type": "object"}
    assert body.pop("input") == [{"role": "user", "content": "Hi"}]
    assert body == {"model": "m", "max_output_tokens": 8192, "store": False}


@pytest.mark.parametrize(
    ("status", "said", "limits"),
    [
        (400, "max_tokens is too large: 8192. This model supports at most 4096", [4096, 4096]),
        (400, "Range of max_tokens should be [1, 2000]", [2000, 2000]),
        (400, "`max_completion_tokens` must be less than or equal to `4096`", [4096, 4096]),
        (400, "max_tokens=8192 cannot be greater than max_model_len=4096", [4096, 4096]),
        (400, "maximum context length is 4096 tokens (80 in the messages)", [4000, 8192, 4000]),
        (413, "Request too large for model m: Limit 6000, Requested 8276", [5900, 8192, 5900]),
    ],
)
def test_an_output_limit_above_the_models_own_is_lowered(serve, ask, status, said, limits):
    server = serve(lambda r: refusal(status, said) if r.body["max_tokens"] > limits[0] else "A")
    assert ask(server, "vllm", times=2).text == "A"
    assert [received.body["max_tokens"] for received in server.received] == [8192, *limits]


@pytest.mark.parametrize(
    "said",
    [
        "max_completion_tokens temperature schema v1/responses; only supports stream",
        "max_tokens must be at most 4096",
        "Request too large for m: Limit 6000, Requested 90000",
    ],
)
def test_a_server_that_refuses_everything_is_not_asked_for_ever(serve, ask, said):
    server = serve(lambda _: refusal(400, said))
    with pytest.raises(CallError) as caught:
        ask(server, schema={"type": "object"})
    assert (caught.value.fault, len(server.received) <= 5) == (Fault.REJECTED, True)


def test_an_extra_field_cannot_raise_the_output_limit(serve, ask):
    server = serve()
    ask(server, extra_params={"max_tokens": 99999})
    assert server.received[0].body["max_completion_tokens"] == 8192
    assert "max_tokens" not in server.received[0].body


def only_streams(*chunks, done=True):
    refused = "This model only support stream mode, please enable the stream parameter"
    return lambda r: events(*chunks, done=done) if r.body.get("stream") else refusal(400, refused)


def test_a_model_that_only_streams_is_read_whole(serve, ask):
    usage = {"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 9}}
    pieces = [delta(content=KEY[n : n + 3]) for n in range(0, len(KEY), 3)]
    chunks = delta(reasoning_content="Hmm"), *pieces, delta("stop", content=" 对"), usage
    reply = ask(serve(only_streams(*chunks)), "qwen")
    assert (reply.text, reply.reasoning, reply.output_tokens) == ("[key] 对", "Hmm", 9)


def test_a_cut_or_filtered_stream_is_no_answer(serve, ask):
    with pytest.raises(CallError) as caught:
        ask(serve(only_streams(delta(content="ANSWER: B"), done=False)), "qwen")
    assert caught.value.fault is Fault.LOST
    stopped = only_streams(delta(content="B"), {"error": {"code": "data_inspection_failed"}})
    assert ask(serve(stopped), "qwen").finish is Finish.BLOCKED


def test_a_streamed_response_is_its_last_event(serve, ask):
    server = serve(lambda _: events({"type": "response.completed", "response": response("A")}))
    assert ask(server, model="m-pro", extra_params={"stream": True}).text == "A"


def test_a_question_quoted_in_a_refusal_is_not_its_cause(serve, ask):
    detail = [{"loc": ["body", "x"], "msg": "Not permitted", "input": "Is moderation a virtue?"}]
    server = serve(lambda _: web.json_response({"message": {"detail": detail}}, status=422))
    with pytest.raises(CallError, match="Not permitted"):
        ask(server, "mistral")


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ("/", "/openai/v1/chat/completions"),
        ("/openai/v1/", "/openai/v1/chat/completions"),
        ("/openai/responses?api-version=1", "/openai/v1/chat/completions"),
        ("/openai/deployments/d", "/openai/deployments/d/chat/completions?api-version=2024-10-21"),
        ("/openai/deployments/d/chat/completions?api-version=1", None),
    ],
)
def test_azure_addresses_as_people_paste_them(serve, ask, given, path):
    server = serve()
    ask(server, "azure", base_url=server.root + given)
    assert server.received[0].path == (path or given)


def test_openrouter_cuts_nothing_and_names_its_charge(serve, ask):
    usage = {"prompt_tokens": 9, "prompt_tokens_details": {"cached_tokens": 4}, "cost": 0.02}
    server = serve(lambda _: chat("A") | {"usage": usage})
    reply = ask(server, "openrouter")
    assert (reply.billed_usd, reply.cached_tokens) == (0.02, 4)
    assert server.received[0].body["plugins"] == [{"id": "context-compression", "enabled": False}]
    assert ask(server, "openai_compatible").billed_usd is None


def test_a_list_gives_windows_and_prices(serve, using):
    tier = {"min_prompt_tokens": 1000, "prompt": "0.000004"}
    pricing = {"prompt": "0.000002", "completion": "0.00001", "overrides": [tier]}
    data = [
        {"id": "b", "context_length": 9000, "pricing": pricing},
        {"id": "auto", "meta": {"n_ctx": 512}, "pricing": {"prompt": "-1", "completion": "-1"}},
    ]
    server = serve(lambda _: {"data": data})
    server.listing = None
    auto, model = using(lambda providers: providers.list_models("openrouter", server.url, None))
    assert (auto.price, auto.context_window, model.context_window) == (None, 512, 9000)
    assert (model.price.input, model.price.of(2000, 100)) == (2, pytest.approx(0.009))


def test_an_unknown_model_is_answered_with_the_nearest_names(serve, ask):
    server = serve(lambda _: refusal(400, "tutor-9 is not a valid model ID"))
    server.listing = [*(f"a{n}" for n in range(300)), "tutor-8"]
    with pytest.raises(CallError, match=r"301 models. The nearest names are: tutor-8"):
        ask(server, "openrouter", model="tutor-9")


def test_the_users_file_adds_and_changes_providers(serve, ask, home):
    path = home / "configs" / "providers.yaml"
    path.parent.mkdir(parents=True)
    path.write_text("school: {title: School, key_header: x-pass}\ngroq: {max_concurrency: 3}")
    server = serve()
    ask(server, "school")
    assert server.received[0].headers["x-pass"] == KEY
    assert (vendors(home)["groq"].max_concurrency, vendors(home)["groq"].title) == (3, "Groq")
    path.write_text("groq: {other_models: '('}")
    with pytest.raises(InputError, match="groq cannot be used"):
        vendors(home)


@given(st.integers(0, len(KEY) - 8), st.integers(8, 40), st.text(max_size=20))
def test_any_piece_of_a_key_is_hidden(start, length, around):
    hidden = Redactor(KEY).refusal(around + KEY[start : start + length] + around)
    assert not any(KEY[n : n + 8] in hidden for n in range(len(KEY) - 7))


def test_a_key_made_of_words_leaves_answers_alone():
    assert Redactor("sk-no-key-required").reply("No key is required.") == "No key is required."
