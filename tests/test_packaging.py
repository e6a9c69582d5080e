"""The steps round the bundle. The bundle itself is checked by packaging/check_deb.sh."""

import os
import plistlib
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

from elbench_desktop import __version__
from elbench_desktop.app.transfer.sharing import SUFFIX

PACKAGING = Path(__file__).resolve().parent.parent / "packaging"


@pytest.fixture
def step(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return import_module


def output(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.skipif(
    not all(map(shutil.which, ("dpkg-deb", "readelf", "xz"))), reason="needs Debian"
)
def test_a_bundle_is_wrapped_with_its_dependencies_and_checksums(step, tmp_path):
    bundle, work = tmp_path / "elbench-desktop", tmp_path / "work"
    bundle.mkdir()
    (work / "elbench").mkdir(parents=True)
    step("icons").write_icons(work / "elbench")
    for program in ("elbench", "elbench-desktop"):
        shutil.copy(shutil.which("xz"), bundle / program)  # it loads liblzma

    places = ["--output", tmp_path, "--work", work]
    output(sys.executable, PACKAGING / "build.py", "linux", "--frozen", *places)

    (deb,) = tmp_path.glob("*.deb")
    assert output("dpkg-deb", "--field", deb, "Version").strip() == __version__
    assert "liblzma5" in output("dpkg-deb", "--field", deb, "Depends")
    assert "usr/bin/elbench -> /opt/elbench-desktop/elbench\n" in output("dpkg-deb", "-c", deb)
    assert output("sha256sum", "--check", "SHA256SUMS-linux.txt", cwd=tmp_path).count("OK") == 2


def test_an_installer_that_is_too_large_stops_the_build(step, tmp_path):
    with (tmp_path / "large.deb").open("wb") as file:
        file.truncate(120_000_001)
    with pytest.raises(SystemExit, match="120 MB"):
        step("build").check_sizes([tmp_path / "large.deb"])


@pytest.mark.parametrize(("name", "largest"), [("app.ico", 256), ("app.icns", 1024)])
def test_icons_can_be_read(step, qapp, tmp_path, name, largest):
    step("icons").write_icons(tmp_path)
    reader = QImageReader(str(tmp_path / name))
    assert reader.jumpToImage(reader.imageCount() - 1)
    assert reader.read().width() == largest


def test_licences_are_those_of_what_is_bundled(step):
    text = step("licences").licences([import_module("httpx").__file__])
    assert "Encode OSS" in text
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert "\npytest " not in text


def test_the_mac_app_opens_the_files_that_the_app_saves(step):
    plist = plistlib.loads(plistlib.dumps(step("macos").info_plist()))
    (kind,) = plist["UTExportedTypeDeclarations"]
    assert kind["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX[1:]]
    assert plist["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [kind["UTTypeIdentifier"]]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the variable")
@pytest.mark.parametrize("users_own", [{}, {"LD_LIBRARY_PATH_ORIG": "/mine"}])
def test_other_programs_do_not_get_the_bundles_libraries(step, monkeypatch, users_own):
    bundles = {"LD_LIBRARY_PATH": "/bundle", "QT_PLUGIN_PATH": "/bundle/plugins"}
    monkeypatch.setattr(os, "environ", bundles | users_own)
    step("clean_environment").clean_environment()
    assert os.environ.get("LD_LIBRARY_PATH") == users_own.get("LD_LIBRARY_PATH_ORIG")
    assert "/bundle" not in str(os.environ)
