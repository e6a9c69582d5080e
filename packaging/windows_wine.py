"""A Windows Python under Wine, so that Linux can build and try the Windows installer.

`python packaging/windows_wine.py PROGRAM [ARGUMENTS]` runs a Windows program in it.
The set-up is kept in the user's cache folder. Delete that folder to start afresh.
"""

import atexit
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Callable
from functools import cache
from pathlib import Path

from product import HERE, ROOT

CONSTRAINTS = HERE / "constraints.txt"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "elbench-desktop-dev/wine")
PREFIX = CACHE / "prefix"
PYTHON = CACHE / "python" / "python.exe"

_PYTHON_VERSION = "3.12"
_ICU_VERSION = 78
_TOOLS = {
    "wine": "wine wine64",
    "Xvfb": "xvfb",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
}
_ICU_CALLS = """
    UCNV_FROM_U_CALLBACK_SUBSTITUTE UCNV_TO_U_CALLBACK_SUBSTITUTE ucnv_cbFromUWriteUChars
    ucnv_cbToUWriteUChars ucnv_close ucnv_countAvailable ucnv_fromUCountPending ucnv_fromUnicode
    ucnv_getAvailableName ucnv_getFromUCallBack ucnv_getMaxCharSize ucnv_getName
    ucnv_getStandardName ucnv_getToUCallBack ucnv_open ucnv_reset ucnv_setFromUCallBack
    ucnv_setToUCallBack ucnv_toUCountPending ucnv_toUnicode
"""
_COLOUR_CALLS = "CloseColorProfile GetColorProfileFromHandle OpenColorProfileW WcsCreateIccProfile"
# Parts of Windows 10 that Wine 8 lacks, and where each call goes instead. None is bundled.
_STAND_INS = {
    "bcryptprimitives": {"ProcessPrng": "advapi32.SystemFunction036"},
    "icuuc": {name: f"icuuc{_ICU_VERSION}.{name}_{_ICU_VERSION}" for name in _ICU_CALLS.split()},
    "mscms": dict.fromkeys(_COLOUR_CALLS.split(), "return_zero"),
}
_RETURN_ZERO = ".text\n.globl return_zero\nreturn_zero: xor %eax, %eax\nret\n"


def path(file: Path) -> str:
    """As Windows programs name it."""
    return "Z:" + str(file.resolve()).replace("/", "\\")


def run(*command: str | Path, **variables: str) -> None:
    """If the program fails, this one ends with its status."""
    # Under Wine, Python starts only if its standard streams are pipes.
    with subprocess.Popen(
        ["wine", *command],
        env=environment() | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        process.stdin.close()
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        sys.exit(process.returncode)


def run_python(*arguments: str | Path) -> None:
    prepare()
    folders = (PYTHON.parent, PYTHON.parent / "Library" / "bin")
    spelt = (path(part) if isinstance(part, Path) else part for part in arguments)
    run(PYTHON, *spelt, WINEPATH=";".join(map(path, folders)), PYTHONIOENCODING="utf-8")


def environment() -> dict[str, str]:
    return {
        "WINEDEBUG": "-all",
        **os.environ,
        "DISPLAY": os.environ.get("DISPLAY") or _own_screen(),
        "WINEPREFIX": str(PREFIX),
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b;mscms=n",
        "LC_ALL": "C.UTF-8",  # or Wine cannot make a folder with a Chinese name
    }


@cache
def _own_screen() -> str:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(server.terminate)
    return f":{server.stdout.readline().strip()}"


def prepare() -> None:
    if missing := [package for tool, package in _TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"Building through Wine needs: sudo apt-get install {' '.join(missing)}")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    _once(_install_python, _PYTHON_VERSION, project["dependencies"], CONSTRAINTS.read_bytes())
    _once(_make_prefix, _STAND_INS)


def _once(step: Callable[[], None], *inputs: object) -> None:
    stamp = CACHE / f"done{step.__name__}"
    fingerprint = hashlib.sha256(repr(inputs).encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        CACHE.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        step()
        stamp.write_text(fingerprint)


def _from_conda_forge(package: str, folder: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("Building through Wine needs micromamba, to fetch Python for Windows.")
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    create = ["micromamba", "create", "--yes", "--quiet", "--always-copy", "--prefix", folder]
    subprocess.run([*create, *source, package], check=True)


def _install_python() -> None:
    print(f"Installing Python for Windows into {CACHE}", flush=True)
    folder = PYTHON.parent
    shutil.rmtree(folder, ignore_errors=True)
    _from_conda_forge(f"python={_PYTHON_VERSION}", folder)
    shutil.rmtree(folder / "lib")  # laid out for Linux, and Wine would mistake it for Lib
    (folder / "DLLs" / "_wmi.pyd").unlink()  # fails under Wine 8, and Python does without it
    with tempfile.TemporaryDirectory() as tools:
        # Unlike pip, uv reads the requirements' conditions as another system would.
        venv.create(tools, with_pip=True)
        subprocess.run([f"{tools}/bin/pip", "install", "--quiet", "uv"], check=True)
        install = [f"{tools}/bin/uv", "pip", "install", "--quiet", "--link-mode", "copy"]
        system = [
            "--python-platform",
            "x86_64-pc-windows-msvc",
            "--python-version",
            _PYTHON_VERSION,
        ]
        wanted = ["-c", CONSTRAINTS, "-r", ROOT / "pyproject.toml", "pyinstaller"]
        target = ["--target", folder / "Lib" / "site-packages"]
        subprocess.run([*install, *system, *wanted, *target], check=True)


def _make_prefix() -> None:
    print(f"Setting up Wine in {PREFIX}", flush=True)
    shutil.rmtree(PREFIX, ignore_errors=True)
    run("winecfg", "-v", "win10")
    subprocess.run(["wineserver", "--wait"], env=environment(), check=True)
    system = PREFIX / "drive_c" / "windows" / "system32"
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        _from_conda_forge(f"icu={_ICU_VERSION}", scratch / "icu")
        for name in ("ucrtbase", f"icuuc{_ICU_VERSION}", f"icudt{_ICU_VERSION}"):
            shutil.copy(scratch / "icu" / "Library" / "bin" / f"{name}.dll", system)
        code = scratch / "zero.o"
        subprocess.run(
            ["x86_64-w64-mingw32-as", "-o", code], input=_RETURN_ZERO.encode(), check=True
        )
        for name, calls in _STAND_INS.items():
            exports = scratch / f"{name}.def"
            exports.write_text("EXPORTS\n" + "".join(f"{a} = {b}\n" for a, b in calls.items()))
            link = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", code, exports]
            subprocess.run([*link, "-o", system / f"{name}.dll"], check=True)


if __name__ == "__main__":
    prepare()
    if sys.argv[1:2] == ["python"]:
        run_python(*sys.argv[2:])
    elif sys.argv[1:]:
        run(*sys.argv[1:])
