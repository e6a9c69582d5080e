import asyncio

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.experiments import parse_experiment
from tests.support.running import experiment, write_bank
from tests.support.server import refusal

KEY = "sk-test/0123456789abcdef"


def test_without_a_password_store_a_key_lasts_until_closing(serve, tmp_path):
    mine, other = serve(), serve()
    fields = experiment(write_bank(tmp_path, 1), mine.model("a"), other.model("b"))
    with api.Workspace() as workspace:
        assert workspace.keys.save(mine.url, f" {KEY}\n") is False
        asyncio.run(workspace.prepare(parse_experiment(fields), None).execute())
    assert mine.received[0].headers["authorization"] == f"Bearer {KEY}"
    assert "authorization" not in other.received[0].headers
    with api.Workspace() as workspace:
        assert workspace.keys.saved(mine.url) is None


@pytest.mark.parametrize("echo", [lambda text: text, lambda text: refusal(401, text)])
def test_an_echoed_key_is_stored_nowhere(serve, tmp_path, home, monkeypatch, echo):
    monkeypatch.setenv("MY_KEY", KEY)
    server = serve(lambda received: echo(f"You sent {received.headers['authorization']}"))
    info = api.run(experiment(write_bank(tmp_path, 1), server.model(api_key_env="MY_KEY")))
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"You sent Bearer [key]" in stored
    assert KEY.encode() not in stored
    assert KEY not in info.problem


def test_a_key_cannot_add_a_header():
    with api.Workspace() as workspace, pytest.raises(api.UserError, match="paste it again"):
        workspace.keys.save("http://127.0.0.1:1/v1", "abc\r\nX-Other: 1")
