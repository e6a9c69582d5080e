import json

import pytest
from aiohttp import web

from elbench_desktop.app import api
from elbench_desktop.core.calls import CallError, Finish
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.ollama import pull
from tests.support.calling import asking, listed, replies, with_providers
from tests.support.native_formats import chats, refused, said, shown, speaking
from tests.support.running import experiment, statuses


def windows(server):
    return [received.body["options"]["num_ctx"] for received in chats(server)]


def test_the_window_grows_with_the_text_and_never_shrinks(serve):
    server = serve(speaking(lambda _: said("ollama")))
    texts = ["Hi", "word " * 9000, "Hi", "word " * 10_000, "word " * 90_000]
    replies("ollama", server.url, *map(asking, texts))
    assert windows(server) == [4096, 16384, 16384, 16384, 32768]


def test_a_loaded_window_that_will_do_is_kept(serve):
    loaded = [{"name": "m:latest", "context_length": 10_000}]
    server = serve(speaking(lambda _: said("ollama"), loaded))
    replies("ollama", server.root)
    assert windows(server) == [10_000]


def test_too_small_a_guess_is_not_held_against_the_model(serve):
    def respond(received):
        room = received.body["options"]["num_ctx"] - 8000
        if room < 0:
            return refused("ollama", 400, "the input length exceeds the context length")
        finish = "length" if room < 1000 else "stop"
        return said("ollama", finish=finish, read=8000) | {"eval_count": min(room, 1000)}

    server = serve(speaking(respond))
    assert replies("ollama", server.root)[0].finish is Finish.COMPLETE
    assert windows(server) == [4096, 8192, 16384]


def test_a_server_that_shortens_the_text_anyway_is_found_out(serve, tmp_path):
    server, bank = serve(speaking(lambda _: said("ollama", read=2050))), tmp_path / "long.jsonl"
    bank.write_text(json.dumps({"question": "word " * 12_000, "answer": "A"}))
    info = api.run(experiment(bank, {"provider": "ollama", "model": "m", "base_url": server.root}))
    assert statuses(info.id) == {"too_long": 1}
    assert windows(server) == [32768]


def test_too_little_memory_is_named(serve):
    message = "model requires more system memory (9 GiB) than is available (4 GiB)"
    server = serve(speaking(lambda _: refused("ollama", 500, message)))
    with pytest.raises(CallError, match="too little free memory"):
        replies("ollama", server.root)


def test_only_local_chat_models_are_listed(serve):
    def respond(received):
        if received.path == "/api/tags":
            return {"models": [{"name": "a"}, {"name": "e"}, {"name": "c", "remote_host": "x"}]}
        return shown(900, ["embedding" if received.body["model"] == "e" else "completion"])

    assert listed("ollama", serve(respond).root) == (ListedModel("a", context_window=900),)


def pulled(serve, *events):
    server = serve(lambda _: web.Response(text="\n".join(map(json.dumps, events))))
    progress = []
    with_providers(
        lambda providers: pull(
            providers.endpoint("ollama", server.root, None), "m", lambda *p: progress.append(p)
        )
    )
    return progress


def test_a_pull_adds_up_its_layers(serve):
    assert pulled(
        serve,
        {"status": "pulling manifest"},
        {"digest": "a", "total": 100},
        {"digest": "a", "total": 100, "completed": 100},
        {"digest": "b", "total": 5, "completed": 5},
        {"status": "success"},
    ) == [(0, 100), (100, 100), (105, 105)]


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ({"error": "pull model manifest: file does not exist"}, "no model called “m”"),
        ({"error": "no space left on device"}, "could not download.*no space left"),
        ({"digest": "a", "total": 100}, "stopped early"),
    ],
)
def test_a_pull_that_fails_says_why(serve, last, words):
    with pytest.raises(CallError, match=words):
        pulled(serve, {"status": "pulling manifest"}, last)
