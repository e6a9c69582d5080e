"""`elbench selfcheck` passes here, and fails when a part is broken."""

import json
import os
import subprocess
import sys

import keyring
import pytest
from keyring.backend import KeyringBackend
from typer.testing import CliRunner

from elbench_desktop.app import selfcheck, selfcheck_parts
from elbench_desktop.cli.main import commands
from elbench_desktop.core.errors import UserError
from elbench_desktop.report.export import FORMATS


def test_every_part_works_and_nothing_is_left(home, tmp_path):
    spare = tmp_path / "spare"
    spare.mkdir()
    done = subprocess.run(
        [sys.executable, "-m", "elbench_desktop.cli", "selfcheck", "--json"],
        env=os.environ | {"TMPDIR": str(spare)},
        capture_output=True,
    )
    checks = {check["name"]: check for check in json.loads(done.stdout)["checks"]}

    assert [check for check in checks.values() if not check["ok"]] == []
    assert done.returncode == 0
    assert {"Window", "Demo run", *(f"Export as {format}" for format in FORMATS)} <= set(checks)
    assert "until the app closes" in checks["Password store"]["detail"]
    assert not home.exists()
    assert list(spare.glob("elbench*")) == []


def test_a_broken_part_fails_and_the_others_are_still_tried(monkeypatch):
    wanted = {name: selfcheck._trials()[name] for name in ("Window", "Prices")}
    monkeypatch.setattr(selfcheck, "_trials", lambda: wanted)
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")

    result = CliRunner().invoke(commands, ["selfcheck"])

    assert result.exit_code == 1
    assert "Window: FAILED" in result.output
    assert "platform plugin" in result.output
    assert "Prices: works" in result.output


def test_the_trial_key_is_taken_out_of_the_password_store(home):
    held, saved = {}, []

    class Store(KeyringBackend):
        def set_password(self, service, name, key):
            held[name] = key
            saved.append(key)

        def get_password(self, service, name):
            return held.get(name)

        def delete_password(self, service, name):
            del held[name]

    before = keyring.get_keyring()
    keyring.set_keyring(Store())
    try:
        assert selfcheck_parts.password_store(home) is None
    finally:
        keyring.set_keyring(before)
    assert (saved, held) == (["test-key"], {})


def test_a_bundle_without_password_store_code_fails(home, monkeypatch):
    monkeypatch.setattr(selfcheck_parts, "entry_points", lambda group: [])
    with pytest.raises(UserError):
        selfcheck_parts.password_store(home)
