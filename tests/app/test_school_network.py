import asyncio
import ssl
import sys
from contextlib import aclosing

import httpx
import keyring
import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from elbench_desktop.app import api
from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.cli.main import commands
from elbench_desktop.core.calls import CallError, Fault
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.network.downloads import download_client, page_client
from elbench_desktop.core.network.routes import Routes
from elbench_desktop.core.network.settings import (
    NetworkSettings,
    load_settings,
    read_certificate,
    save_settings,
)
from elbench_desktop.providers.network import Network
from tests.support.ports import free_port
from tests.support.running import experiment, statuses, write_bank, write_experiment

REMOTE = "https://models.example/v1"


def call(home, url):
    async def send():
        async with aclosing(Network(home)) as network:
            return (await network.send(url, {"authorization": "Bearer sk-secret"}, b"{}")).status

    return asyncio.run(send())


def fetch(home, url):
    async def get():
        async with download_client(home) as client:
            return (await client.get(url)).status_code

    return asyncio.run(get())


def browse(home, url):
    with page_client(home, "") as client:
        return client.get(url).status_code


every_client = pytest.mark.parametrize("reach", [call, fetch, browse])


def configure(home, certificate=None, password="", **fields):
    pem = read_certificate(certificate) if certificate else ""
    save_settings(home, NetworkSettings(certificate=pem, **fields), password)


def problem(reach, home, url):
    with pytest.raises((CallError, InputError)) as raised:
        reach(home, url)
    if reach is call:
        assert raised.value.fault in (Fault.DENIED, Fault.UNREACHABLE)  # those that pause a run
    assert "secret" not in str(raised.value)
    return str(raised.value)


@every_client
def test_loopback_goes_direct_and_remote_through_the_proxy(reach, home, serve, proxy, monkeypatch):
    """Known fault 20."""
    server, wall = serve(), proxy(status=403)
    monkeypatch.setenv("ALL_PROXY", wall.address)
    assert reach(home, server.url) == reach(home, f"http://localhost:{server.port}/v1") == 200
    assert not wall.heads
    assert "allow models.example:443" in problem(reach, home, REMOTE)
    assert wall.heads[0].startswith("CONNECT models.example:443")
    assert "sk-secret" not in wall.heads[0]


@every_client
def test_the_schools_certificate_is_trusted_once_added(reach, home, serve, proxy, authority):
    """Known fault 21."""
    server = serve(tls=authority[1])
    assert "add its root certificate" in problem(reach, home, server.url)
    assert not server.received
    configure(home, authority[0], proxy=proxy(server).address)
    assert reach(home, server.url) == reach(home, REMOTE) == 200
    assert "not trusted" in problem(reach, home, "https://another.example/v1")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' stores cannot be stood in for")
def test_the_systems_store_is_trusted(home, serve, authority, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority[0]))
    assert call(home, serve(tls=authority[1]).url) == 200


@pytest.mark.parametrize("reach", [call, fetch])
@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize(
    ("status", "words"), [(407, "user name"), (403, "refuses"), (511, "sign in"), (200, "sign in")]
)
def test_refusals_are_explained(reach, scheme, status, words, home, proxy):
    configure(home, proxy=proxy(status=status).address, user="ann", password="secret")
    said = problem(reach, home, f"{scheme}://models.example/v1")
    assert words in said
    assert "For IT" in said


@every_client
def test_a_proxy_that_is_down_or_unusable_is_named(reach, home, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://ann:secret@127.0.0.1:{free_port()}")
    assert "does not answer" in problem(reach, home, REMOTE)
    monkeypatch.setenv("HTTPS_PROXY", "socks5://ann:secret@127.0.0.1:1")
    assert "SOCKS" in problem(reach, home, REMOTE)


def test_a_redirect_to_a_sign_in_page_is_explained(home, serve, proxy):
    portal = serve(lambda _: web.Response(status=302, headers={"location": "http://in.example"}))
    configure(home, proxy=proxy(portal).address)
    assert "Sign in to the network" in problem(call, home, "http://models.example/v1")


def test_bypass_lists(home, proxy, monkeypatch):
    def proxied(*hosts):
        return [bool(Routes(home).proxy_for(httpx.URL(f"https://{host}"))) for host in hosts]

    monkeypatch.setenv("HTTPS_PROXY", "proxy.example:8080")
    assert proxied("ai.intranet.example", "[::1]", "127.0.0.2", "models.example") == [0, 0, 0, 1]
    configure(home, proxy="proxy.example:3128", direct="*.School.example; lab.example")
    assert proxied("ai.school.example", "lab.example:81", "myschool.example") == [0, 0, 1]


def test_a_refused_run_pauses_and_goes_on_with_the_password(
    home, tmp_path, serve, proxy, authority, monkeypatch
):
    store = {}
    monkeypatch.setattr(keyring, "set_password", lambda *entry: store.update({entry[:2]: entry[2]}))
    monkeypatch.setattr(keyring, "get_password", lambda *entry: store.get(entry))
    server = serve(tls=authority[1])
    configure(home, authority[0], proxy=proxy(server, login="ann:p@ss:wörd").address)
    fields = experiment(write_bank(tmp_path, 6), server.model(base_url=REMOTE))
    run = ["run", str(write_experiment(tmp_path, fields)), "--run-id", "r", "--yes"]
    paused = CliRunner().invoke(commands, run)
    assert (paused.exit_code, "HTTP 407" in paused.output) == (3, True)
    assert not api.results("r").outcomes

    CliRunner().invoke(commands, ["connection", "set", "--user", "ann"], input="p@ss:wörd\n")
    assert CliRunner().invoke(commands, run).exit_code == 0
    assert statuses("r") == {"graded": 6}
    assert list(store.values()) == ["p@ss:wörd"]
    assert not any(b"p@ss" in path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert not any("proxy-authorization" in request.headers for request in server.received)


def test_the_check_tries_only_the_users_servers(home, tmp_path, serve, proxy, monkeypatch):
    heard = []
    local, wall = serve(lambda request: heard.append(request) or {}), proxy(status=403)
    local.listing = None
    monkeypatch.setenv("HTTPS_PROXY", f"http://ann:secret@{wall.address}")
    monkeypatch.setenv("HF_ENDPOINT", local.root)
    monkeypatch.setenv("OPENAI_COMPATIBLE_API_KEY", "sk-secret")
    SavedModels(home).add(ModelSpec(**local.model()))
    SavedModels(home).add(ModelSpec(**local.model("far", base_url=f"{REMOTE}/secret")))
    path = tmp_path / "report.txt"
    assert CliRunner().invoke(commands, ["connection", "check", "--output", path]).exit_code == 3
    report = path.read_text(encoding="utf-8")
    assert "2 of 3 servers" in report
    assert "allow models.example:443" in report
    assert "secret" not in report
    assert (len(wall.heads), len(heard)) == (1, 2)
    assert not any("authorization" in request.headers for request in heard)


def test_certificates_as_they_are_saved(tmp_path, authority):
    pem, path = authority[0].read_text(), tmp_path / "root.cer"
    with_key = "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n" + pem
    windows = f"学校\n{pem}".replace("\n", "\r\n")
    forms = (windows.encode("utf-16"), windows.encode("utf-8-sig"), with_key.encode())
    for data in (ssl.PEM_cert_to_DER_cert(pem), *forms):
        path.write_bytes(data)
        assert read_certificate(path) == pem
    for data in (b"", b"hello", b"\x30\x82junk", pem[:200].encode(), b"\xff\x00\x81" * 9):
        path.write_bytes(data)
        with pytest.raises(InputError, match="holds no certificate"):
            read_certificate(path)


@pytest.mark.parametrize(
    "typed", ["ann:secret@proxy.example:80", "http://a.example/secret.pac", "a.example:secret"]
)
def test_a_bad_address_is_refused_without_being_repeated(typed, home):
    with pytest.raises(InputError) as raised:
        configure(home, proxy=typed)
    assert "secret" not in str(raised.value)
    assert load_settings(home) == NetworkSettings()


@given(st.text("ap1.:/@[]-_ ?#é", max_size=12))
def test_any_address_that_is_accepted_can_be_used(home, typed):
    try:
        configure(home, proxy=f"p{typed}")
    except InputError:
        return
    assert Routes(home).proxy_for(httpx.URL(REMOTE)).url.host
