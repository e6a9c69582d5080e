"""Wrapping a bundle. packaging/windows_check.py tries the real installer."""

import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parent.parent / "packaging"


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {missing}")


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    for name in [name for name in os.environ if name.startswith("ELBENCH_WINDOWS_")]:
        monkeypatch.delenv(name)
    return import_module("windows")


@pytest.fixture
def bundle(tmp_path):
    folder = tmp_path / "a bundle"
    (folder / "_internal" / "题库").mkdir(parents=True)
    (folder / "_internal" / "题库" / "$TEMP.txt").write_text("text")
    return folder


@pytest.fixture
def wrap(windows, bundle, tmp_path):
    import_module("icons").write_icons(tmp_path)
    return lambda: windows.package(bundle, tmp_path, tmp_path)[0]


def test_the_uninstaller_names_each_file_and_empties_no_folder(windows, bundle):
    assert windows.removals(bundle).splitlines() == [
        r'Delete "$INSTDIR\_internal\题库\$$TEMP.txt"',
        r'RMDir "$INSTDIR\_internal\题库"',
        r'RMDir "$INSTDIR\_internal"',
    ]


@needs("makensis")
def test_the_installer_asks_for_no_administrator(wrap):
    assert b'requestedExecutionLevel level="asInvoker"' in wrap().read_bytes()


@needs("makensis", "openssl", "osslsigncode")
@pytest.mark.skipif(sys.platform == "win32", reason="there signtool signs")
def test_a_certificate_signs_the_programs_and_the_installer(
    wrap, bundle, tmp_path, monkeypatch, capfd
):
    def succeeds(command):
        return subprocess.run(command.split(), cwd=tmp_path, capture_output=True).returncode == 0

    assert succeeds("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=T -keyout key -out cert")
    assert succeeds("openssl pkcs12 -export -inkey key -in cert -passout pass:s3cret -out a.pfx")
    program = wrap().rename(bundle / "elbench.exe")  # any Windows program will do
    monkeypatch.setenv("ELBENCH_WINDOWS_CERTIFICATE", str(tmp_path / "a.pfx"))

    monkeypatch.setenv("ELBENCH_WINDOWS_PASSWORD", "mistyped")
    with pytest.raises(SystemExit, match="could not be signed"):
        wrap()
    assert "mistyped" not in "".join(capfd.readouterr())

    monkeypatch.setenv("ELBENCH_WINDOWS_PASSWORD", "s3cret")
    for signed in (wrap(), program):
        shutil.copy(signed, tmp_path / "signed.exe")
        assert succeeds("osslsigncode verify -CAfile cert -in signed.exe")
