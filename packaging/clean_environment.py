"""Keeps the bundle's libraries from the programs that it starts, such as the browser."""

import os
import sys


def clean_environment() -> None:
    """The loader has read its path by now, and Qt has its own from a built-in qt.conf."""
    if sys.platform != "linux":
        return
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    # Our own workers, no longer handed the path, must then set it up for themselves.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
