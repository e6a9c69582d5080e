"""Installed outside the checkout, the demo runs and exports."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
# What the installed `elbench` script does, once sure of which copy it has.
ELBENCH = """
import pathlib, sys
from importlib.metadata import distribution
import elbench_desktop
assert pathlib.Path(elbench_desktop.__file__).is_relative_to(pathlib.Path("installed").resolve())
sys.exit(distribution("elbench-desktop").entry_points["elbench"].load()())
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    assert done.returncode == 0, done.stdout + done.stderr


def as_wheel(folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init", "--bare", folder)
    git += ["-c", "commit.gpgsign=false", "--git-dir", folder, "--work-tree", ROOT]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-verify", "--message", "Snapshot", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_the_installed_demo_runs_and_exports(package, tmp_path):
    installed = tmp_path / "installed"
    run(
        *PIP, "install", *OFFLINE, "--no-compile", "--target", installed, package(tmp_path / "from")
    )

    # -S skips .pth files, and with them the link to the checkout.
    folders = [str(installed), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}

    def elbench(*arguments):
        run(sys.executable, "-S", "-c", ELBENCH, *arguments, cwd=tmp_path, env=environment)

    elbench(
        "run", installed / "elbench_desktop/shipped/data/demo.yaml", "--run-id", "demo", "--yes"
    )
    for format in ("html", "png"):
        elbench("results", "export", "demo", "--format", format, "--output", f"demo.{format}")

    report = (tmp_path / "demo.html").read_text("utf-8")
    assert "<svg" in report or "data:image/" in report
    assert "simulated" in report.lower()
    assert (tmp_path / "demo.png").read_bytes().startswith(b"\x89PNG")
