import json
import random
from collections import defaultdict

import pytest
from aiohttp import web

from elbench_desktop.app import api
from elbench_desktop.core.calls import CallError, Fault, Finish, Message, Request
from elbench_desktop.core.models import ListedModel
from elbench_desktop.graders.judging import object_schema
from tests.support.calling import KEY, asking, listed, replies
from tests.support.native_formats import FINISHES, chats, refused, said, speaking
from tests.support.running import experiment, number_of, statuses, write_bank
from tests.support.server import DROP

every_format = pytest.mark.parametrize("provider", FINISHES)
SCHEMA = object_schema({"minimum": {"type": "integer", "minimum": 1, "maximum": 5}})
UNBOUNDED = object_schema({"minimum": {"type": "integer", "description": "(minimum 1, maximum 5)"}})
TALK = [("system", "Be kind."), ("user", "Hi"), ("assistant", "Hello"), ("user", "Mark it")]
TURNS = [{"role": role, "content": content} for role, content in TALK]
SENT = {
    "anthropic": {
        "model": "m",
        "system": "Be kind.",
        "messages": TURNS[1:],
        "max_tokens": 50,
        "temperature": 0,
        "output_config": {"format": {"type": "json_schema", "schema": UNBOUNDED}},
    },
    "gemini": {
        "systemInstruction": {"parts": [{"text": "Be kind."}]},
        "contents": [
            {"role": role, "parts": [{"text": text}]}
            for role, text in [("user", "Hi"), ("model", "Hello"), ("user", "Mark it")]
        ],
        "generationConfig": {
            "maxOutputTokens": 50,
            "temperature": 0,
            "responseMimeType": "application/json",
            "responseJsonSchema": SCHEMA,
        },
    },
    "cohere": {
        "model": "m",
        "messages": TURNS,
        "max_tokens": 50,
        "temperature": 0,
        "response_format": {"type": "json_object", "json_schema": UNBOUNDED},
    },
    "ollama": {
        "model": "m",
        "messages": TURNS,
        "stream": False,
        "truncate": False,
        "shift": False,
        "format": SCHEMA,
        "options": {"temperature": 0, "num_predict": 50, "num_ctx": 4096},
    },
}


@pytest.fixture
def run(tmp_path):
    def start(provider, server, count, **settings):
        with api.Workspace() as workspace:
            workspace.accounts.save_key(provider, KEY, base_url=server.root)
        model = {"provider": provider, "model": "m", "base_url": server.root} | settings
        return api.run(experiment(write_bank(tmp_path, count), model, max_concurrency=4))

    return start


@pytest.mark.parametrize(
    ("provider", "path", "header"),
    [
        ("anthropic", "/v1/messages", "x-api-key"),
        ("gemini", "/v1beta/models/m:generateContent", "x-goog-api-key"),
        ("cohere", "/v2/chat", "authorization"),
        ("ollama", "/api/chat", "authorization"),
    ],
)
def test_the_request_is_in_the_vendors_format(serve, provider, path, header):
    server = serve(speaking(lambda _: said(provider)))
    request = Request(messages=tuple(Message(*t) for t in TALK), max_tokens=50, schema=SCHEMA)
    (reply,) = replies(provider, server.root, request)
    (received,) = chats(server)
    assert (received.path, received.body) == (path, SENT[provider])
    assert received.headers[header].endswith(KEY)
    assert (reply.text, reply.reasoning) == ("ANSWER: A", "Perhaps ANSWER: B")
    assert (reply.input_tokens, reply.output_tokens) == (20, 1000)


def test_own_fields_join_ours_but_cannot_raise_the_limit(serve):
    server = serve(lambda _: said("gemini"))
    own = {"generationConfig": {"topK": 3, "maxOutputTokens": 9999}}
    replies("gemini", server.root, extra_params=own)
    settings = server.received[0].body["generationConfig"]
    assert settings == {"temperature": 0, "topK": 3, "maxOutputTokens": 1000}
    replies("gemini", server.root, extra_params={"generationConfig": {"maxOutputTokens": 9}})
    assert server.received[1].body["generationConfig"]["maxOutputTokens"] == 9


@every_format
def test_thinking_is_paid_for_once(serve, run, provider):
    server = serve(speaking(lambda _: said(provider)))
    info = run(provider, server, 1, price={"input": 0, "output": 10})
    assert info.cost_usd == pytest.approx(0.01)


def test_a_reasoning_model_works_at_the_default_settings(serve):
    def respond(received):
        if "temperature" in received.body:
            return refused("anthropic", 400, "`temperature` is deprecated for this model.")
        if "output_config" in received.body:
            return refused("anthropic", 400, "This model does not support output format.")
        if received.body["max_tokens"] > 4096:
            return refused("anthropic", 400, "max_tokens: 8192 > 4096, which is the maximum")
        return said("anthropic")

    server, request = serve(respond), asking(max_tokens=8192, schema=SCHEMA)
    assert {r.text for r in replies("anthropic", server.root, request, request)} == {"ANSWER: A"}
    assert len(server.received) == 5
    with pytest.raises(CallError, match="temperature"):  # the user's choice is never dropped
        replies("anthropic", server.root, temperature=0.5)


def quota(name):
    return [{"violations": [{"quotaId": name}]}, {"retryDelay": "7s"}]


OVER_QUOTA = "You exceeded your current quota, please check your plan and billing details."
SPENT = {"details": {"error_code": "enforced_spend_limit_reached"}}


@pytest.mark.parametrize(
    ("provider", "status", "message", "fields", "words"),
    [
        ("anthropic", 401, f"invalid x-api-key {KEY}", {}, "key was not accepted"),
        ("anthropic", 400, "Your credit balance is too low.", {}, "out of credit"),
        ("anthropic", 400, "You have reached your specified API usage limits.", {}, "of credit"),
        ("anthropic", 429, "Limit reached.", SPENT, "out of credit"),
        ("gemini", 400, "API key not valid. Please pass a valid API key.", {}, "not accepted"),
        ("gemini", 429, OVER_QUOTA, {"details": quota("RequestsPerDayPerProject")}, "of credit"),
        ("gemini", 429, "Quota exceeded for metric: requests, limit: 0", {}, "out of credit"),
        ("cohere", 401, "invalid api token", {}, "key was not accepted"),
        ("cohere", 402, "Please add a payment method.", {}, "out of credit"),
        ("cohere", 429, "A Trial key is limited to 1000 API calls / month.", {}, "out of credit"),
        ("ollama", 401, "unauthorized", {}, "key was not accepted"),
    ],
)
def test_what_only_the_user_can_mend(serve, provider, status, message, fields, words):
    server = serve(speaking(lambda _: refused(provider, status, message, **fields)))
    with pytest.raises(CallError, match=words) as raised:
        replies(provider, server.root)
    assert raised.value.fault is Fault.DENIED
    assert KEY not in str(raised.value)


@every_format
def test_no_credit_pauses_within_one_wave(serve, run, provider):
    server = serve(speaking(lambda _: refused(provider, 402, "Pay first.")))
    info = run(provider, server, 30)
    assert (info.state, statuses(info.id)) == ("paused", {})
    assert len(chats(server)) <= 4


@pytest.mark.parametrize(
    ("provider", "message", "fields"),
    [
        ("anthropic", "Over your rate limit. Reduce the prompt length or the maximum tokens.", {}),
        ("gemini", OVER_QUOTA, {"details": quota("RequestsPerMinutePerProject")}),
        ("cohere", "A Trial key is limited to 10 API calls / minute.", {}),
    ],
)
def test_throttling_names_its_wait(serve, provider, message, fields):
    headers = None if fields else {"retry-after": "7"}
    server = serve(lambda _: refused(provider, 429, message, headers, **fields))
    with pytest.raises(CallError) as raised:
        replies(provider, server.root)
    assert (raised.value.fault, raised.value.retry_after) == (Fault.THROTTLED, 7)


@every_format
def test_passing_faults_are_retried_with_the_same_request(serve, run, provider):
    faults = [
        lambda: DROP,
        lambda: refused(provider, 529, "Overloaded"),
        lambda: refused(provider, 200, "Internal error"),
        lambda: web.Response(text="<html>Welcome</html>", content_type="text/html"),
        lambda: web.Response(text=json.dumps(said(provider))[:60]),
        lambda: said(provider, "ANSWER: B", finish=None),
        lambda: {"unexpected": []},
    ]
    failing = dict(zip(random.Random(1).sample(range(28), 7), faults, strict=True))
    sent = defaultdict(list)

    def respond(received):
        sent[number := number_of(received)].append(received.raw)
        return failing.pop(number, lambda: said(provider))()

    info = run(provider, serve(speaking(respond)), 28)
    assert statuses(info.id) == {"graded": 28}
    assert {o.grade.score for o in api.results(info.id).outcomes.values()} == {1}
    assert sum(map(len, sent.values())) == 35
    assert all(len(set(bodies)) == 1 for bodies in sent.values())


OVERFLOWS = {
    "anthropic": "prompt is too long: 210000 tokens > 200000 maximum",
    "gemini": "The input token count (9) exceeds the maximum number of tokens allowed (8).",
    "cohere": "too many tokens: size limit exceeded by 9 tokens",
    "ollama": "the input length exceeds the context length",
}


@every_format
def test_no_malfunction_is_a_wrong_answer(serve, run, provider):
    def respond(received):
        return [
            said(provider, None),
            said(provider, "ANSWER: B", "length"),
            refused(provider, 400, OVERFLOWS[provider]),
            said(provider),
        ][number_of(received)]

    info = run(provider, serve(speaking(respond)), 4)
    assert statuses(info.id) == {"empty": 1, "cut_off": 1, "too_long": 1, "graded": 1}


@pytest.mark.parametrize(
    ("provider", "body"),
    [
        ("anthropic", said("anthropic", "", "filter")),
        ("anthropic", refused("anthropic", 400, "Output blocked by content filtering policy")),
        ("gemini", said("gemini", "", "filter")),
        ("gemini", {"candidates": [{"finishReason": "SAFETY"}]}),
        ("gemini", {"promptFeedback": {"blockReason": "OTHER"}}),
    ],
)
def test_a_filter_blocks(serve, provider, body):
    assert replies(provider, serve(lambda _: body).root)[0].finish is Finish.BLOCKED


PAGES = {
    "anthropic": [
        {"data": [{"id": "old", "lifecycle": "retired"}], "has_more": True, "last_id": "p/2"},
        {"data": [{"id": "b", "display_name": "B", "max_input_tokens": 900, "max_tokens": 90}]},
    ],
    "gemini": [
        {
            "models": [{"name": "models/e", "supportedGenerationMethods": ["embedContent"]}],
            "nextPageToken": "p/2",
        },
        {
            "models": [
                {
                    "name": "models/b",
                    "displayName": "B",
                    "inputTokenLimit": 900,
                    "outputTokenLimit": 90,
                }
            ]
        },
    ],
    "cohere": [
        {"models": [], "next_page_token": "p/2"},
        {"models": [{"name": "b", "context_length": 900.0}]},
    ],
}


@pytest.mark.parametrize("provider", PAGES)
def test_every_page_is_listed_and_an_unknown_model_names_them(serve, provider):
    def respond(received):
        if received.raw:
            kind = {"type": "not_found_error"}
            message = "model: m" if provider == "anthropic" else "model 'm' not found"
            return refused(provider, 404, message, **kind)
        return PAGES[provider]["=p%2F2" in received.path]

    server = serve(respond)
    server.listing = None
    title, limit = ("", None) if provider == "cohere" else ("B", 90)
    assert listed(provider, server.root) == (ListedModel("b", title, 900, limit),)
    with pytest.raises(CallError, match=r"It offers: b\."):
        replies(provider, server.root)
