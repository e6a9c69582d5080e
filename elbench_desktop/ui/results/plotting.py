"""Loads pyqtgraph without holding up the window.

Half of its import goes on naming every Qt class, which PySide builds on first use. That must not
race with the GUI thread's own first uses, so it is done there, a little in each turn of the loop.
The rest is plain Python that makes no QObject, and a worker thread can do it.
"""

import asyncio
import sys
from importlib import import_module

_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtOpenGL", "QtOpenGLWidgets", "QtTest")
_CLASSES_A_TURN = 10


async def load_pyqtgraph() -> None:
    if "pyqtgraph" not in sys.modules:
        await _build_qt_classes()
    await asyncio.to_thread(import_module, "pyqtgraph")


async def _build_qt_classes() -> None:
    for name in _QT_MODULES:
        try:
            module = import_module(f"PySide6.{name}")
        except ImportError:  # pyqtgraph, too, does without those that a bundle leaves out
            continue
        for count, member in enumerate(dir(module)):
            if count % _CLASSES_A_TURN == 0:
                await asyncio.sleep(0.001)
            getattr(module, member)
