"""The set-up script, on a tiny stand-in project that installs without a network."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import pathlib, zipfile

def build_editable(folder, *args, **kwargs):
    name = "tiny-1-py3-none-any.whl"
    with zipfile.ZipFile(pathlib.Path(folder, name), "w") as wheel:
        wheel.writestr("tiny.py", "import sys\\ndef main(): print('app', sys.argv[1:]); return 7")
        wheel.writestr("pytest.py", "import sys; print('tests', sys.argv[1:]); sys.exit(1)")
        for file, text in {
            "METADATA": "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\nProvides-Extra: dev\\n",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
            "entry_points.txt": "[console_scripts]\\nelbench-desktop = tiny:main\\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"tiny-1.dist-info/{file}", text)
    return name
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="system libraries are Linux's")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "我的 project"
    (folder / "packaging").mkdir(parents=True)
    (folder / "packaging" / "constraints.txt").write_text("")
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    shutil.copy(start.__file__, folder)
    return folder


def run_start(project, *arguments):
    return subprocess.run(
        [sys.executable, project / "start.py", *arguments],
        cwd=project.parent,
        env=os.environ | {"PIP_NO_INDEX": "1", "PATH": ""},  # no PATH, so no apt-get
        capture_output=True,
        text=True,
    )


def test_installs_only_when_something_changed_and_hands_over(project):
    tests = run_start(project, "test", "-k", "two words")
    assert "Installing into .venv" in tests.stdout
    assert "tests ['-n', '2', '-k', 'two words']" in tests.stdout, tests.stderr
    assert tests.returncode == 1

    app = run_start(project, "autumn.yaml")
    assert "Installing" not in app.stdout
    assert "app ['autumn.yaml']" in app.stdout
    assert app.returncode == 7

    (project / "packaging" / "constraints.txt").write_text("tiny==2")
    for _ in range(2):  # a failed installation is not remembered as done
        failed = run_start(project)
        assert "The installation failed" in failed.stderr
        assert "Traceback" not in failed.stderr
        assert failed.returncode == 1


@linux_only
def test_a_library_that_cannot_be_installed_is_named_with_its_line(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit) as stop:
        start.install_libraries({"libc.so.6": "libc6", "libabsent.so.0": "libabsent0"})
    assert "needs libabsent.so.0." in stop.value.code
    assert "    sudo apt-get install libabsent0\n" in stop.value.code


@linux_only
def test_root_installs_a_missing_library(tmp_path, monkeypatch):
    apt = tmp_path / "apt-get"
    apt.write_text('#!/bin/sh\necho "$@" >> "$0.log"\n')
    apt.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    start.install_libraries({"libc.so.6": "libc6", "libabsent.so.0": "libabsent0"})
    update, install = Path(f"{apt}.log").read_text().splitlines()
    assert update.startswith("update")
    assert install.startswith("install") and install.endswith("recommends libabsent0")


def test_every_requirement_is_pinned_by_name_and_version():
    lines = start.CONSTRAINTS.read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; .+)?", line) for line in lines)
    pins = [(line.split("==")[0], line.split("==")[1].split()[0]) for line in lines]
    project = tomllib.loads((start.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for wanted in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]
    ):
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted.name} has no pin: see docs/building.md"
        assert all(version in wanted.specifier for version in versions), wanted
