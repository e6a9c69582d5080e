"""`elbench-desktop [FILE]`."""

import argparse
import asyncio
import multiprocessing
import signal
import sys
from contextlib import suppress
from pathlib import Path

from elbench_desktop import __version__
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import default_home


def main() -> None:
    multiprocessing.freeze_support()  # in a bundle, a worker process starts here too
    parser = argparse.ArgumentParser(
        prog="elbench-desktop", description=tr("Find out which AI model to trust with pupils.")
    )
    parser.add_argument("file", nargs="?", type=Path, help=tr("an experiment file to open"))
    parser.add_argument("--version", action="version", version=__version__)
    file = parser.parse_args().file

    from PySide6.QtWidgets import QApplication
    from qasync import QEventLoop  # after PySide6, so that it picks that binding

    from elbench_desktop.ui.collector import collect_on_gui_thread
    from elbench_desktop.ui.theme import apply_theme

    app = QApplication(sys.argv[:1])
    app.setApplicationName("ELBench Desktop")
    app.setQuitOnLastWindowClosed(False)  # the loop must outlive the window to save a run
    apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app))
    collect_on_gui_thread(app)
    with QEventLoop(app) as loop:
        asyncio.set_event_loop(loop)
        loop.run_until_complete(_show_window(file))


async def _show_window(file: Path | None) -> None:
    from elbench_desktop.ui.dialogs import present_error
    from elbench_desktop.ui.tasks import cancel_all, spawn
    from elbench_desktop.ui.window import MainWindow

    window = MainWindow(default_home())
    sys.excepthook = lambda _kind, error, _trace: present_error(window, error)
    for interruption in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has no such signals for a window
            asyncio.get_running_loop().add_signal_handler(
                interruption, lambda: spawn(window.shut_down(), window)
            )
    window.show()
    if file:
        window.do(lambda bench: bench.open_experiment(file))
    await window.closed.wait()
    await cancel_all()
    if window.workbench:
        window.workbench.workspace.close()
    sys.excepthook = sys.__excepthook__
