"""What every installer says about the product."""

import runpy
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

NAME = "ELBench Desktop"
PACKAGE = "elbench-desktop"  # also the bundle's folder, and the program with the window
COMMAND = "elbench"
VERSION = runpy.run_path(str(ROOT / "elbench_desktop" / "__init__.py"))["__version__"]
SUMMARY = "Find out which AI model to trust with pupils"
PUBLISHER = "ELBench Desktop contributors"

FILE_SUFFIX = ".elbench"
FILE_KIND = "ELBench experiment"
MIME_TYPE = "application/x-elbench"
