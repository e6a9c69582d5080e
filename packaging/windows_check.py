"""Tries the Windows installer as a user would: install, use, upgrade and uninstall.

`python packaging/windows_check.py [INSTALLER]`. On Linux it runs through Wine.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from product import COMMAND, FILE_SUFFIX, NAME, PACKAGE, ROOT, VERSION
from windows import INSTALLER

_ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\ELBenchDesktop"
_UNINSTALLER = "uninstall-elbench.exe"
_APP_IS_OPEN, _FOLDER_UNUSABLE = 3, 4
_WM_CLOSE = 0x10
_SECONDS = 300


def check(installer: Path, scratch: Path) -> None:
    folder = scratch / "我的 程序" / NAME
    shortcut = Path(os.environ["APPDATA"], f"Microsoft/Windows/Start Menu/Programs/{NAME}.lnk")
    # The hardest place for the results to survive in is among the program's own files.
    home, note = folder / "我的 结果", folder / "_internal" / "笔记.txt"
    os.environ["ELBENCH_HOME"] = str(home)
    os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "System32"))  # no Python
    os.environ.pop("WINEPATH", None)

    (scratch / "a file").touch()
    refusal = _install(installer, scratch / "a file" / NAME)
    _expect("refuses a folder that it cannot write to", refusal == _FOLDER_UNUSABLE)
    _expect("installs silently", _install(installer, folder) == 0)
    _expect("is in the Start menu", shortcut.is_file())
    _expect("is among the installed apps", _setting(_ENTRY, "DisplayVersion") == VERSION)

    program, shared = folder / f"{COMMAND}.exe", scratch / f"五年级 数学{FILE_SUFFIX}"
    _expect("passes selfcheck", _succeeds(program, "selfcheck"))
    _expect("runs the demo", _succeeds(program, "demo", "--run-id", "demo"))
    export = (program, "results", "export", "demo", "--output", shared)
    _expect("saves the run as a file", _succeeds(*export))
    kind = _setting(rf"Software\Classes\{FILE_SUFFIX}")
    opener = _setting(rf"Software\Classes\{kind}\shell\open\command")
    _expect("owns that kind of file", str(folder / f"{PACKAGE}.exe") in opener)
    with _window(opener.replace("%1", str(shared))):
        _expect("is not replaced while it is open", _install(installer, folder) == _APP_IS_OPEN)

    note.touch()
    _expect("installs over itself", _install(installer, folder) == 0)
    _expect("still has the run", _succeeds(*export))

    results = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    subprocess.run(_setting(_ENTRY, "QuietUninstallString"), check=True)
    _expect("uninstalls silently", _soon(lambda: not _setting(_ENTRY, "DisplayVersion")))
    left = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    _expect("leaves the user's files and no others", left == results | {note: b""})
    _expect("leaves the Start menu", not shortcut.exists())
    _expect("gives up that kind of file", not _setting(rf"Software\Classes\{FILE_SUFFIX}"))


def _expect(claim: str, holds: object) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {claim}", flush=True)
    if not holds:
        sys.exit(1)


def _install(installer: Path, folder: Path) -> int:
    return subprocess.call(f'"{installer}" /S /D={folder}')  # NSIS wants no quotes round the folder


def _succeeds(*command: str | Path) -> bool:
    return subprocess.call(command, timeout=_SECONDS) == 0


def _setting(key: str, name: str = "") -> str:
    import winreg

    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return ""


def _soon(condition: Callable[[], object]) -> object:
    deadline = time.monotonic() + _SECONDS
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return met


@contextmanager
def _window(command: str) -> Iterator[None]:
    process = subprocess.Popen(command)
    try:
        window = _soon(lambda: _window_of(process.pid))
        _expect("opens that file in its window", window)
        yield
        ctypes.windll.user32.PostMessageW(window, _WM_CLOSE, 0, 0)
        _expect("closes", process.wait(_SECONDS) == 0)
    finally:
        process.kill()
        process.wait()


def _window_of(process_id: int) -> int:
    """The one whose title names both the app and an experiment."""
    user32, window = ctypes.windll.user32, 0
    owner, title = ctypes.c_ulong(), ctypes.create_unicode_buffer(256)
    while window := user32.FindWindowExW(None, window, None, None):
        user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
        if owner.value == process_id and user32.IsWindowVisible(window):
            user32.GetWindowTextW(window, title, len(title))
            if NAME in title.value and title.value != NAME:
                break
    return window


def main() -> None:
    installer = Path(sys.argv[1] if sys.argv[1:] else ROOT / "dist" / INSTALLER).resolve()
    if sys.platform != "win32":
        import windows_wine

        windows_wine.run_python(Path(__file__), installer)
        return
    if _setting(_ENTRY, "InstallLocation"):
        sys.exit(f"This check would replace your own {NAME}. Uninstall that first.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            check(installer, Path(scratch).resolve())
        finally:
            if folder := _setting(_ENTRY, "InstallLocation"):
                subprocess.call(f'"{folder}\\{_UNINSTALLER}" /S _?={folder}')


if __name__ == "__main__":
    main()
