import io
import json
import sys

import pytest
from aiohttp import web

from elbench_desktop.app import api
from elbench_desktop.cli.main import commands
from tests.support.local_servers import move_local_vendors
from tests.support.running import elbench, experiment, write_bank, write_experiment
from tests.support.server import refusal

KEY = "sk-typed-0123456789abcdef"


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs in this process, at a terminal when something is typed, and returns what it said."""
    store = {}
    monkeypatch.setattr("keyring.set_password", lambda _, name, key: store.update({name: key}))
    monkeypatch.setattr("keyring.get_password", lambda _, name: store.get(name))
    monkeypatch.setattr("keyring.delete_password", lambda _, name: store.pop(name))
    monkeypatch.setattr("getpass.getpass", lambda prompt: sys.stdin.readline())

    def run(*arguments, typed=()):
        keyboard = io.StringIO("".join(f"{line}\n" for line in typed))
        keyboard.isatty = lambda: bool(typed)
        monkeypatch.setattr("sys.stdin", keyboard)
        commands(list(map(str, arguments)), standalone_mode=False)
        assert not keyboard.read()
        return "".join(capsys.readouterr())

    run.store = store
    return run


def test_own_models_are_added_tested_and_removed_with_their_key(serve, command):
    server = serve()
    at = ("--base-url", server.url)
    facts = ("--context-window", 32000, "--input-price", 0.5, "--output-price", 1.5)
    command("models", "add", "openai_compatible", "a", *at, *facts)
    command("models", "add", "openai_compatible", "b", *at)
    command("models", "key", "openai_compatible", *at, typed=[KEY])
    first, second = json.loads(command("models", "list", "--json"))
    assert (first["context_window"], first["price"]) == (32000, {"input": 0.5, "output": 1.5})
    assert "price" not in second
    assert "other" not in command("models", "list", "openai_compatible", *at, "--search", "LOC")
    assert "a answered" in command("models", "test", "a")
    assert server.received[0].headers["authorization"] == f"Bearer {KEY}"
    assert "key" not in command("models", "remove", "a")
    assert "Forget it?" in command("models", "remove", "b", typed=["y"])
    assert not command.store


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("add", "opnai", "m"), "Choose from"),
        (("add", "azure", "m"), "address"),
        (("add", "openai", "m", "--input-price", 1), "both"),
        (("add", "openai", "m", "--context-window", 0), "context_window"),
        (("remove", "mock.default"), "built in"),
        (("key", "openai"), "empty"),
    ],
)
def test_bad_input_names_its_cause_and_saves_nothing(command, home, arguments, cause):
    with pytest.raises(api.UserError, match=cause):
        command("models", *arguments)
    assert not (home / "models.yaml").exists()


def test_setup_keeps_only_a_key_that_worked(serve, command):
    server = serve(lambda r: "Hi" if KEY in r.headers["authorization"] else refusal(401, "No"))
    start = ("openai_compatible", server.url)
    said = command("setup", typed=[*start, "sk-wrong-0123456789", "local", "n"])
    assert "not accepted" in said
    assert not command.store
    said = command("setup", typed=[*start, KEY, "oth", "other", "many", "", "8000", "1", "2", "n"])
    assert KEY not in said
    assert command.store == {server.url: KEY}
    (saved,) = json.loads(command("models", "list", "--json"))
    assert (saved["id"], saved["context_window"], saved["price"]["output"]) == ("other", 8000, 2)


def test_ollama_is_found_and_pulls_a_model(serve, home, command):
    def ollama(received):
        if received.path == "/api/tags":
            return {"models": []}
        steps = [{"status": "pulling", "digest": "d", "total": 9, "completed": 9}]
        return web.Response(
            text="".join(json.dumps(s) + "\n" for s in [*steps, {"status": "success"}])
        )

    server, other = serve(ollama), serve(lambda _: refusal(404, "No"))
    other.listing = None
    move_local_vendors(home, other.root, ollama=server.root)
    assert "(no models yet)" in command("models", "find")
    assert "9/9" in command("models", "pull", "tiny:1b")
    assert server.received[-1].body["model"] == "tiny:1b"
    assert "tiny:1b" in command("models", "list")


def test_yes_agrees_once_and_a_terminal_for_good(serve, tmp_path, monkeypatch, command):
    monkeypatch.setenv("MY_KEY", KEY)
    server = serve()
    fields = experiment(write_bank(tmp_path, 1), server.model(api_key_env="MY_KEY"))
    file = write_experiment(tmp_path, fields)
    refused = elbench("run", file)
    assert (refused.returncode, server.received) == (2, [])
    assert all(word in refused.stderr for word in ("MY_KEY", server.url, "--yes"))
    command("run", file, "--run-id", "r", "--yes")
    command("run", "--run-id", "r", "--yes")
    assert "answered" in command("preflight", file, "--yes")
    for arguments in (("run", "--run-id", "r"), ("preflight", file)):
        with pytest.raises(api.UserError, match="not agreed"):
            command(*arguments)
    with pytest.raises(api.UserError, match="not agreed"):
        command("preflight", file, typed=["n"])
    command("preflight", file, typed=["y"])
    assert "answered" in command("preflight", file)
