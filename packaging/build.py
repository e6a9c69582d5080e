"""Writes the installers for one system, and their checksums, to dist/.

The bundle comes from elbench.spec. Then `package(bundle, work, output)`, in linux.py, windows.py
or macos.py, wraps it and returns the files it wrote. `work` holds app.ico, app.icns and app.png.
"""

import argparse
import hashlib
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import windows_wine
from product import HERE, PACKAGE, ROOT

PLATFORMS = {"linux": "linux", "windows": "win32", "macos": "darwin"}
MOST_MB = 120


def pinned_python() -> Path:
    """Run with any Python, the build uses the pinned packages in .venv."""
    subprocess.run([sys.executable, ROOT / "start.py", "setup"], check=True)
    return ROOT / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def freezing(work: Path, output: Path) -> list[str | Path]:
    """Python's arguments for making the bundle."""
    command = ["-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    return [*command, "--distpath", output, "--workpath", work, HERE / "elbench.spec"]


def write_checksums(files: list[Path], path: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    lines = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    path.write_text("".join(lines), "utf-8", newline="\n")


def check_sizes(files: list[Path]) -> None:
    sizes = {file: file.stat().st_size / 1e6 for file in files}
    for file, size in sizes.items():
        print(f"{file} ({size:.1f} MB)")
    if max(sizes.values()) > MOST_MB:
        sys.exit(f"An installer may be {MOST_MB} MB at most. Leave more out in elbench.spec.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("system", choices=PLATFORMS)
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="default: dist")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="default: build")
    parser.add_argument("--python", type=Path, help="one that has the pinned packages already")
    parser.add_argument("--frozen", action="store_true", help="wrap the bundle that is in --output")
    arguments = parser.parse_args()
    system, work, output = arguments.system, arguments.work.resolve(), arguments.output.resolve()

    if not arguments.frozen:
        if PLATFORMS[system] == sys.platform:
            python = arguments.python or pinned_python()
            subprocess.run([python, *freezing(work, output)], check=True)
        elif (system, sys.platform) == ("windows", "linux"):
            windows_wine.run_python(*freezing(work, output))
        else:
            parser.error(f"a bundle for {system} must be built on {system}")
    # PyInstaller works in a folder that is named after the spec.
    files = import_module(system).package(output / PACKAGE, work / "elbench", output)
    write_checksums(files, output / f"SHA256SUMS-{system}.txt")
    check_sizes(files)


if __name__ == "__main__":
    main()
