"""The password store for real: GNOME Keyring, on a session bus of the test's own."""

import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.core.experiment import ModelSpec

KEY = "sk-stored-0123456789abcdef"
SESSION = """
printf test | gnome-keyring-daemon --unlock --components=secrets --foreground >/dev/null 2>&1 &
trap "kill $!" EXIT
until dbus-send --session --print-reply --dest=org.freedesktop.DBus / \
    org.freedesktop.DBus.NameHasOwner string:org.freedesktop.secrets | grep -q true
do sleep 0.05; done
models() { "$PYTHON" -m elbench_desktop.cli models "$@"; }
set -e
echo "$KEY" | models key openai_compatible --base-url "$URL"
models test
models forget openai_compatible --base-url "$URL"
models test
"""


@pytest.mark.skipif(
    not all(map(shutil.which, ("dbus-run-session", "gnome-keyring-daemon"))),
    reason="needs dbus and gnome-keyring",
)
def test_a_key_outlasts_the_process_until_it_is_forgotten(serve, home):
    server = serve()
    SavedModels(home).add(ModelSpec(**server.model()))
    with tempfile.TemporaryDirectory() as folder:  # short enough for a socket's path
        own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), folder)
        given = {"PYTHON": sys.executable, "KEY": KEY, "URL": server.url, "ELBENCH_HOME": str(home)}
        result = subprocess.run(
            ["dbus-run-session", "--", "sh", "-c", SESSION],
            env=own | given | {"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert result.returncode == 0, result.stderr
    assert [r.headers.get("authorization") for r in server.received] == [f"Bearer {KEY}", None]
    assert not any(KEY.encode() in p.read_bytes() for p in home.rglob("*") if p.is_file())
