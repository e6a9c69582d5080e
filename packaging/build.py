"""Builds the bundle: `python packaging/build.py linux` gives dist/elbench-desktop/."""

import argparse
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["linux"])
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="default: dist")
    arguments = parser.parse_args()
    if arguments.system != sys.platform:
        parser.error(f"a bundle for {arguments.system} must be built on {arguments.system}")

    # Run with any Python, this uses the pinned packages in .venv.
    subprocess.run([sys.executable, ROOT / "start.py", "setup"], check=True)
    build = [ROOT / ".venv/bin/python", "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    places = ["--distpath", arguments.output, "--workpath", ROOT / "build"]
    status = subprocess.call([*build, *places, ROOT / "packaging" / "elbench.spec"])
    if status == 0:
        print(f"Built {arguments.output / 'elbench-desktop'}")
    return status


if __name__ == "__main__":
    sys.exit(main())
