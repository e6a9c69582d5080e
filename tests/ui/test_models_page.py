import asyncio
import json
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from aiohttp import web
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elbench_desktop.core.experiment import ModelSpec
from tests.support.models_page import go_to, offered, redirect_vendors, tick
from tests.support.server import refusal

LISTING = [
    {
        "id": "acme/tutor",
        "name": "Acme Tutor",
        "context_length": 128000,
        "pricing": {"prompt": "0.00000015", "completion": "0.000012"},
    },
    {"id": "acme/<b>mystery</b>"},
]


@pytest.fixture
def shop(serve, home):
    """Like OpenRouter, it lists its models for anyone, and answers only with the right key."""

    def respond(received):
        if received.path.endswith("/auth/keys"):
            return {"key": "good"}
        if "/models" in received.path:
            return {"data": LISTING}
        known = received.headers.get("authorization") == "Bearer good"
        return "Hello" if known else refusal(401, "Incorrect API key")

    server = serve(respond)
    server.listing = None
    redirect_vendors(home, serve, openrouter=server.url, openai=server.url)
    return server


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The pages that a browser would have shown."""
    pages = []
    browser = SimpleNamespace(openUrl=lambda url: pages.append(url.toEncoded().toStdString()) or 1)
    monkeypatch.setattr("elbench_desktop.ui.models.pane.QDesktopServices", browser)
    for name in ("OPENAI_API_KEY", "OPENROUTER_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    return pages


def saved(user):
    return {spec.id: spec for spec in user.bench.workspace.models.all()}


def test_from_no_key_to_an_added_model(shop, user, opened):
    user.click("Models and keys…")
    go_to(user, "OpenAI")
    user.click("Get a key from OpenAI", "Test")
    user.sees("Paste your key first")
    assert opened == [user.bench.workspace.accounts.vendor("openai").key_page]
    user.type("Key", " good ")
    user.click("Test")
    user.sees("no password store")
    user.click("Add ticked models")
    user.sees("Tick at least one")
    user.type("Search models", "MYST acme")
    assert offered(user) == [["acme/<b>mystery</b>", "Unknown", "Unknown", "Unknown"]]
    table = user.control("Models on offer")
    table.setCurrentItem(table.findItems("myst", Qt.MatchContains)[0])
    user.act(lambda: QTest.keyClick(table, Qt.Key_Space))
    user.click("Add ticked models")
    user.sees("Price unknown")
    assert list(saved(user)) == ["acme/<b>mystery</b>"]
    go_to(user, "OpenAI")
    user.click("Remove key", "Remove")
    user.sees("The key is removed")
    go_to(user, "Your models")
    user.click("Enter its key…")
    user.control("Get a key from OpenAI")


def test_signing_in_needs_nothing_pasted(shop, user, opened, loop):
    user.menu("Models and keys…")
    user.click("Sign in with OpenRouter")
    user.until(lambda: opened)
    user.click("Cancel the sign-in", "Sign in with OpenRouter")
    user.until(lambda: len(opened) == 2)
    back = parse_qs(urlsplit(opened[1]).query)["callback_url"][0]
    loop.run_until_complete(asyncio.to_thread(httpx.get, f"{back}?code=1", trust_env=False))
    user.sees("Found 2 models")
    assert ["Acme Tutor", "$0.15", "$12.00", "128,000 tokens"] in offered(user)
    tick(user, "Acme Tutor")
    user.click("Add ticked models", "Test acme/tutor")
    user.sees("acme/tutor answered")
    assert saved(user)["acme/tutor"].price.output == pytest.approx(12)


def test_a_bad_address_or_key_is_explained_and_the_saved_key_survives(shop, user):
    keys = user.bench.workspace.keys
    keys.save(shop.url, "good")
    user.click("Models and keys…")
    go_to(user, "Another address")
    user.type("Address", "school.example")
    user.click("Test")
    assert "base_url" not in user.sees("starting with https://")
    user.type("Address", shop.url)
    user.type("Key", "mistyped")
    user.click("Test")
    user.sees("Found 2 models")
    tick(user, "acme/<b>")
    user.click("Add ticked models")
    user.until(lambda: shop.received and "Asking" not in user.text())
    assert shop.received[0].headers["authorization"] == "Bearer mistyped"
    assert (keys.saved(shop.url), saved(user)) == ("good", {})
    user.click("Save key")
    user.sees("until you close the app")
    assert keys.saved(shop.url) == "mistyped"


def test_a_model_is_entered_twice_with_different_instructions(shop, user):
    user.click("Models and keys…")
    go_to(user, "Another address")
    user.type("Address", shop.url)
    user.click("Enter a model by name…", "Save")
    user.sees("Enter the model's name")
    user.type("Model", "tutor")
    user.click("Price, size and limits")
    user.type("Dollars per million tokens read", "2")
    user.click("Save")
    user.sees("Enter both prices")
    user.type("Dollars per million tokens written", "8")
    user.click("Save", "Copy tutor")
    user.type("Instructions to the model", "Give hints only.")
    user.type("Name to show", "tutor")
    user.click("Save")
    user.sees("Another model is called")
    user.type("Name to show", "hints")
    user.click("Save")
    user.sees("Has your instructions")
    prompts = {name: (spec.system_prompt, spec.price.output) for name, spec in saved(user).items()}
    assert prompts == {"tutor": (None, 8), "hints": ("Give hints only.", 8)}
    user.click("Remove tutor", "Remove")
    user.sees("Removed tutor")
    assert list(saved(user)) == ["hints"]


def test_a_namesake_is_kept_and_the_wizard_follows_the_page(shop, user):
    mine = ModelSpec(**shop.model("acme/tutor", system_prompt="Mine"))
    user.bench.workspace.models.add(mine)
    user.bench.workspace.keys.save(shop.url, "good")
    user.click("Test with my textbook", "Next", "Add a model…")
    tick(user, "Acme Tutor")
    user.click("Add ticked models", "Change acme/tutor (2)")
    user.type("Name to show", "renamed")
    user.click("Save")
    user.control("Change renamed")
    user.click("Done")
    assert user.control("renamed").isChecked()
    assert not user.control("acme/tutor").isChecked()
    assert saved(user)["acme/tutor"] == mine


class Download(web.StreamResponse):
    """It gets half way, and then ends only if `finish` is true."""

    def __init__(self, finish):
        super().__init__(headers={"content-type": "application/x-ndjson"})
        self.finish = finish

    async def write_eof(self, data=b""):
        half = {"status": "pulling", "digest": "a", "total": 200e6, "completed": 100e6}
        await self.write(json.dumps(half).replace(".0", "").encode() + b"\n")
        if not self.finish:
            await asyncio.Event().wait()
        await super().write_eof(b'{"status": "success"}\n')


def test_a_download_shows_progress_and_can_be_cancelled(user, serve, home):
    redirect_vendors(home, serve)
    user.click("Models and keys…")
    go_to(user, "On this computer")
    user.click("Find models on this computer")
    user.sees("Nothing was found")
    pulls = []

    def respond(received):
        if received.path == "/api/pull":
            pulls.append(received.body["model"])
            return Download(finish=len(pulls) == 2)
        return {"models": [{"name": "tiny:latest", "model": "tiny:latest"}] * (len(pulls) == 2)}

    redirect_vendors(home, serve, ollama=serve(respond).root)
    user.click("Find models on this computer")
    user.sees("Running: Ollama. Found 0 models")
    user.type("Model to download", "tiny")
    user.click("Download")
    user.sees("100 of 200 MB")
    bar = user.control("Download progress")
    assert bar.value() * 2 == bar.maximum()
    user.click("Cancel the download")
    user.sees("Stopped")
    user.click("Download")
    user.sees("1 ticked")
    user.click("Done")
    user.until(lambda: user.in_front() is user.window)
    assert saved(user)["tiny:latest"].provider == "ollama"
