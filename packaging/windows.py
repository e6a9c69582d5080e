"""The Windows installer, made by NSIS from windows.nsi, on Windows or on Linux."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import windows_signing
from product import FILE_KIND, FILE_SUFFIX, HERE, NAME, PACKAGE, PUBLISHER, VERSION

INSTALLER = f"{PACKAGE}-{VERSION}-windows-x64-setup.exe"
_COPYRIGHT = f"{PUBLISHER}. MIT licence."
_NUMBERS = (*map(int, re.match(r"[\d.]*\d", VERSION)[0].split(".")), 0, 0, 0)[:4]


def version_details(program: str) -> object:
    """What Properties and Task Manager show for one of the bundle's programs."""
    from PyInstaller.utils.win32 import versioninfo as info

    fields = {
        "CompanyName": PUBLISHER,
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "LegalCopyright": _COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    english = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=_NUMBERS, prodvers=_NUMBERS),
        kids=[info.StringFileInfo([english]), info.VarFileInfo([language])],
    )


def package(bundle: Path, work: Path, output: Path) -> list[Path]:
    (work / "removals.nsh").write_text(removals(bundle), "utf-8")
    values = {
        "NAME": NAME,
        "PUBLISHER": PUBLISHER,
        "COPYRIGHT": _COPYRIGHT,
        "VERSION": VERSION,
        "VERSION_NUMBER": ".".join(map(str, _NUMBERS)),
        "FILE_SUFFIX": FILE_SUFFIX,
        "FILE_KIND": FILE_KIND,
        "BUNDLE": bundle,
        "SIZE_KB": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
        "REMOVALS": work / "removals.nsh",
        "ICON": work / "app.ico",
        "OUTPUT": output / INSTALLER,
    }
    if windows_signing.certificate():
        for program in bundle.glob("*.exe"):
            windows_signing.sign(program)
        values |= {"PYTHON": sys.executable, "SIGN": windows_signing.__file__}
    # NSIS for Windows makes only 32-bit installers, and Wine often runs only 64-bit ones.
    target = "x86-unicode" if sys.platform == "win32" else "amd64-unicode"
    options = ["-V2", "-WX", "-NOCD", "-INPUTCHARSET", "UTF8", f"-XTarget {target}"]
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([_makensis(), *options, *defines, HERE / "windows.nsi"], check=True)
    return [output / INSTALLER]


def removals(bundle: Path) -> str:
    """NSIS lines that name each installed file. A folder goes only if that leaves it empty."""
    lines = []
    for path in sorted(bundle.rglob("*"), reverse=True):  # a folder comes after what it holds
        name = str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    sys.exit("The installer needs NSIS 3.08 or newer: `winget install NSIS.NSIS`, or apt's nsis.")
