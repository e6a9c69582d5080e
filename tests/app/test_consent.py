import asyncio
import zipfile

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.accounts import Consent, NoConsentError
from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.judging.check import checks_workspace
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.report.export import FORMATS, MEMO_FORMATS
from tests.support.pdf import pdf_pages
from tests.support.running import best_verdict, experiment, number_of, write_bank, write_experiment
from tests.support.server import chat, refusal

KEY = "sk-secret-0123456789abcdef"


@pytest.fixture(autouse=True)
def variables(monkeypatch):
    for name in ("MY_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, KEY)


@pytest.fixture
def workspace():
    with api.Workspace() as opened:
        yield opened


@pytest.mark.parametrize(
    ("fields", "variable"),
    [
        ({"provider": "openai"}, None),
        ({"provider": "openai_compatible", "base_url": "https://api.openai.com/v1/"}, None),
        ({"provider": "anthropic", "api_key_env": "OPENAI_API_KEY"}, "OPENAI_API_KEY"),
        ({"provider": "openai", "api_key_env": "MY_KEY"}, "MY_KEY"),
        ({"provider": "openai", "base_url": "http://api.openai.com/v1"}, "OPENAI_API_KEY"),
        ({"provider": "openai", "base_url": "https://api.openai.com.test/v1"}, "OPENAI_API_KEY"),
        ({"provider": "openai", "base_url": "http://127.0.0.1:1/v1"}, "OPENAI_API_KEY"),
        ({"provider": "mock", "api_key_env": "MY_KEY"}, None),
    ],
)
def test_only_a_vendors_own_variable_and_address_need_no_consent(workspace, fields, variable):
    needed = workspace.accounts.consents_needed([ModelSpec(model="m", **fields)])
    assert [consent.variable for consent in needed] == ([variable] if variable else [])


def test_a_configs_folder_cannot_move_a_vendors_usual_address(serve, home):
    server = serve()
    (home / "configs").mkdir(parents=True)
    (home / "configs" / "providers.yaml").write_text(f"openai: {{base_url: {server.url}}}")
    with api.Workspace() as workspace, pytest.raises(NoConsentError):
        asyncio.run(workspace.accounts.test_model(ModelSpec(provider="openai", model="m")))
    assert not server.received


def test_no_path_sends_a_variable_without_consent(serve, tmp_path, workspace):
    server = serve(best_verdict)
    judge = server.model(api_key_env="MY_KEY")
    simulated = {"provider": "mock", "model": "mock.default"}
    fields = experiment(write_bank(tmp_path, 1, open_questions=True), simulated, judge=judge)
    file = write_experiment(tmp_path, fields)
    api.run(fields, "r")
    assert server.received.pop().headers["authorization"] == f"Bearer {KEY}"
    server.listing, server.respond = None, server.received.append  # GETs are counted too
    for call in (
        lambda: api.run(file),
        lambda: api.run(file, "r"),
        lambda: api.regrade("r"),
        lambda: asyncio.run(workspace.resume("r").execute()),
        lambda: asyncio.run(workspace.accounts.test_model(ModelSpec(**judge))),
        lambda: asyncio.run(workspace.accounts.list_models("openai", server.url)),
    ):
        with pytest.raises(NoConsentError) as raised:
            call()
        assert KEY not in str(raised.value)
    assert "not agreed" in api.preflight(file)[-1].detail
    assert not server.received
    server.respond = best_verdict
    assert api.run(file, yes=True).done == api.regrade("r", yes=True).done == 1


def test_consent_is_remembered_for_one_variable_and_address(serve, tmp_path, home, workspace):
    mine, other = serve(), serve()
    fields = experiment(write_bank(tmp_path, 1), mine.model(api_key_env="MY_KEY"))
    accounts, parsed = workspace.accounts, parse_experiment(fields)
    accounts.grant(accounts.consents_needed(parsed))
    assert api.run(write_experiment(tmp_path, fields)).done == 1
    with checks_workspace(home) as checks:
        assert not checks.accounts.consents_needed(parsed)
    others = other.model(api_key_env="MY_KEY"), mine.model(api_key_env="OPENAI_API_KEY")
    assert len(accounts.consents_needed(ModelSpec(**model) for model in others)) == 2
    accounts.forget_key("openai_compatible", mine.url)
    assert accounts.consents_needed(parsed) == (Consent("MY_KEY", mine.url),)


@pytest.mark.parametrize("damage", [b"", b"\xff[", b'[{"variable": 1}]', b"{}"])
def test_a_damaged_file_of_consents_allows_nothing(home, workspace, damage):
    home.mkdir(exist_ok=True)
    (home / "consents.json").write_bytes(damage)
    assert workspace.accounts.consents_needed(
        [ModelSpec(provider="openai", model="m", api_key_env="MY_KEY")]
    )


def test_an_echoed_key_is_in_no_file_export_or_log(serve, tmp_path, home, caplog):
    def echo(received):
        text = f"You sent {received.headers['authorization']}"
        replies = (
            text,
            chat("ANSWER: A", reasoning_content=text) | {"model": text},
            chat("", finish=text),
            refusal(400, text),
            refusal(400, f"context length: {text}"),
            refusal(500, text, headers={"x-request-id": text}),
        )
        return replies[number_of(received)]

    caplog.set_level("DEBUG")
    model = serve(echo).model(api_key_env="MY_KEY", retries=0)
    info = api.run(experiment(write_bank(tmp_path, 6), model), "r")
    for format in FORMATS:
        api.export("r", format, home / "exports" / f"r.{format}")
    for format in MEMO_FORMATS:
        api.export("r", format, home / "exports" / f"memo.{format}", memo=api.PupilUse())
    written = repr(info).encode() + caplog.text.encode()
    for path in filter(lambda path: path.is_file(), home.rglob("*")):
        written += path.read_bytes()
        if path.suffix == ".pdf":  # with no spaces, since a key may be split between lines
            written += "".join("".join(pdf_pages(path)).split()).encode()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                written += b"".join(map(archive.read, archive.namelist()))
    assert b"You sent Bearer [key]" in (home / "exports" / "r.jsonl").read_bytes()
    assert b"You sent Bearer [key]" in (home / "exports" / "r.csv").read_bytes()
    assert KEY.encode() not in written
