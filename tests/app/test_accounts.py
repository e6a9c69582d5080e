import asyncio
import base64
import hashlib
import socket
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from aiohttp import web

from elbench_desktop.app import api
from elbench_desktop.core.experiment import ModelSpec
from tests.support.local_servers import move_local_vendors
from tests.support.server import refusal

KEY = "sk-or-0123456789abcdef"


@pytest.fixture
def workspace():
    with api.Workspace() as opened:
        yield opened


def test_a_key_that_is_only_tried_is_not_kept(serve, workspace):
    server = serve()
    asyncio.run(workspace.accounts.test_model(ModelSpec(**server.model()), KEY))
    assert server.received[0].headers["authorization"] == f"Bearer {KEY}"
    assert not workspace.accounts.has_key("openai_compatible", server.url)


def test_a_list_shows_catalogue_prices_and_a_saved_model_does_not_freeze_them(serve, workspace):
    server = serve()
    server.listing = ("gpt-4o", "home-made")
    known, unknown = asyncio.run(workspace.accounts.list_models("openai", server.url, KEY))
    assert known.price.output > known.price.input > 0
    assert known.context_window
    assert unknown.price is None
    spec = workspace.accounts.to_save("openai", server.url, known)
    assert (spec.model, spec.price, spec.context_window) == ("gpt-4o", None, None)


def test_a_key_is_unused_once_the_last_model_at_its_address_is_gone(workspace):
    first = ModelSpec(provider="openai", model="a")
    workspace.models.add(
        ModelSpec(provider="openai", model="b", base_url="https://api.openai.com/v1")
    )
    workspace.accounts.save_key("openai", KEY)
    assert not workspace.accounts.key_is_unused(first)
    workspace.models.remove("b")
    assert workspace.accounts.key_is_unused(first)
    workspace.accounts.forget_key("openai")
    assert not workspace.accounts.key_is_unused(first)


def test_only_model_servers_are_found_and_no_key_is_sent(serve, home, workspace):
    seen = []
    running = serve(lambda received: seen.append(received) or {"data": [{"id": "small"}]})
    web_site = serve(lambda _: web.Response(text="<html>"))
    running.listing = web_site.listing = None
    move_local_vendors(home, web_site.url, vllm=running.url)
    workspace.accounts.save_key("vllm", KEY)
    (found,) = asyncio.run(workspace.accounts.find_local_servers())
    assert (found.provider, found.base_url, found.models[0].id) == ("vllm", running.url, "small")
    assert "authorization" not in seen[0].headers


def sign_in(workspace, server, answer, page):
    """Plays the browser: a wrong path first, then the way back with `answer`."""

    async def browse():
        opened = asyncio.get_running_loop().create_future()
        signing = asyncio.create_task(
            workspace.accounts.sign_in_with_openrouter(opened.set_result, f"{server.root}/api/v1")
        )
        address = await opened
        assert address.startswith(f"{server.root}/auth?")
        page.update(parse_qsl(urlsplit(address).query))
        back = httpx.URL(page["callback_url"])
        async with httpx.AsyncClient(trust_env=False) as browser:
            assert (await browser.get(back.join("/?code=other"))).status_code == 404
            assert (await browser.get(back, params=answer)).status_code == 200
        return await signing

    return asyncio.run(browse())


def test_signing_in_proves_the_challenge_and_saves_the_key(serve, workspace):
    server, page = serve(lambda _: {"key": KEY}), {}
    sign_in(workspace, server, {"code": "granted"}, page)
    (exchange,) = server.received
    digest = hashlib.sha256(exchange.body["code_verifier"].encode()).digest()
    assert base64.urlsafe_b64decode(page["code_challenge"] + "=") == digest
    assert (exchange.path, exchange.body["code"]) == ("/api/v1/auth/keys", "granted")
    assert workspace.keys.saved(f"{server.root}/api/v1") == KEY
    with socket.create_server(("127.0.0.1", urlsplit(page["callback_url"]).port)):
        pass  # the port is free again


@pytest.mark.parametrize("answer", [{"error": "denied"}, {"code": "expired"}])
def test_a_refused_sign_in_saves_nothing(serve, workspace, answer):
    server = serve(lambda _: refusal(403, "Invalid code"))
    with pytest.raises(api.UserError, match="Nothing was saved"):
        sign_in(workspace, server, answer, {})
    assert not workspace.keys.saved(f"{server.root}/api/v1")


def test_a_wrong_key_is_noticed_where_the_list_of_models_is_public(serve):
    server = serve(lambda _: refusal(401, "No such key"))
    with api.Workspace() as workspace, pytest.raises(api.UserError, match="not accepted"):
        asyncio.run(workspace.accounts.list_models("openrouter", server.url, "sk-wrong-12345"))
