"""Sets up ELBench Desktop in .venv, then starts it. Needs only Python 3.11+ and pip.

python start.py [FILE]           open the app
python start.py test [OPTIONS]   run the tests; the options go to pytest
python start.py setup            install all that a developer needs, and stop
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"

# What Qt loads on Linux, and the Debian or Ubuntu package that holds it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
# Tests that need one of these programs skip without it.
TEST_PROGRAMS = {
    "Xvfb": "xvfb",
    "chromium": "chromium",
    "dbus-run-session": "dbus",
    "git": "git",
    "gnome-keyring-daemon": "gnome-keyring",
    "xauth": "xauth",
    "xdotool": "xdotool",
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_chinese_font() -> bool:
    if not shutil.which("fc-list"):
        return False
    return bool(subprocess.run(["fc-list", ":lang=zh-cn"], capture_output=True).stdout)


def apt_install(packages: list[str]) -> bool:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    print("Installing system packages:", *packages, flush=True)
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], env=quiet)
    install = ["apt-get", "install", "-qq", "--yes", "--no-install-recommends", *packages]
    return subprocess.run(install, env=quiet).returncode == 0


def apt_advice(packages: list[str]) -> str:
    return f"On Debian or Ubuntu, run:\n\n    sudo apt-get install {' '.join(packages)}\n"


def install_libraries(libraries: dict[str, str]) -> None:
    missing = {name: package for name, package in libraries.items() if not loads(name)}
    packages = list(missing.values())
    if missing and not apt_install(packages):
        sys.exit(f"The window needs {', '.join(missing)}. {apt_advice(packages)}")


def install_extras(programs: dict[str, str]) -> None:
    packages = [package for name, package in programs.items() if not shutil.which(name)]
    if not has_chinese_font():
        packages += ["fontconfig", "fonts-dejavu-core", "fonts-noto-cjk"]
    if packages and not apt_install(packages):
        print(f"Going on without some fonts or test tools. {apt_advice(packages)}", flush=True)


def fingerprint() -> str:
    """Changes when the folder moves or its requirements do."""
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    return hashlib.sha256(wanted).hexdigest()


def venv_runs(*arguments: str) -> bool:
    if not PYTHON.exists():
        return False
    return subprocess.run([PYTHON, *arguments], capture_output=True).returncode == 0


def install_python_packages(developer: bool) -> None:
    app_stamp, developer_stamp = VENV / "installed-app", VENV / "installed-dev"
    stamp = developer_stamp if developer else app_stamp
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint():
        return
    print("Installing into .venv. The first time takes a few minutes.", flush=True)
    if not venv_runs("-V"):
        has_ensurepip = importlib.util.find_spec("ensurepip") is not None  # Debian splits it off
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=has_ensurepip)
    own_pip = venv_runs("-m", "pip", "--version")
    pip = [PYTHON, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    wanted = ["--constraint", CONSTRAINTS, "--editable", ".[dev]" if developer else "."]
    if subprocess.run([*pip, "install", "--quiet", *wanted], cwd=ROOT).returncode:
        sys.exit("The installation failed; see above. Check the network, then run this again.")
    for installed in (app_stamp, stamp):
        installed.write_text(fingerprint())


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this file
        sys.exit("ELBench Desktop needs Python 3.11 or newer: https://www.python.org/downloads/")
    command = arguments[0] if arguments else ""
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    developer = command in ("test", "setup")
    if sys.platform == "linux":
        install_libraries(LIBRARIES)
        install_extras(TEST_PROGRAMS if developer else {})
    install_python_packages(developer)
    if command == "setup":
        return 0
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PROGRAMS / "elbench-desktop", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
