"""Starts the real app with a stopwatch inside, and writes figures.json.

window_probe.py empty | open | run FILE. Imports are late, since they are part of what is timed.
"""

import gc
import json
import os
import sys
import time
from pathlib import Path

READING_SECONDS = 1.5  # between opening the file and clicking Run
SETTLE_SECONDS = 0.5  # the last results are drawn after the run ends


def report(figures):
    Path("figures.json").write_text(json.dumps(figures))


def stopping_at_first_paint(window_class):
    class Timed(window_class):
        def paintEvent(self, event):
            super().paintEvent(event)
            report({"first paint s": time.time() - float(os.environ["BENCHMARK_STARTED"])})
            os._exit(0)

    return Timed


async def run_while_ticking(bench, file):
    import asyncio

    from elbench_desktop.app.experiments import load_experiment
    from tests.benchmarks.driving import Stalls

    await bench.open_experiment(file)
    await asyncio.sleep(READING_SECONDS)
    began = time.perf_counter()
    with Stalls() as stalls:
        plan = await asyncio.to_thread(lambda: bench.workspace.plan(load_experiment(file)))
        await bench.control.start(plan)
        while bench.control.live:  # noqa: ASYNC110 - watched from outside, as a user does
            await asyncio.sleep(0.02)
        seconds = time.perf_counter() - began
        await asyncio.sleep(SETTLE_SECONDS)
    info = bench.control.shown.info
    assert info.done == info.total, info
    report({"run s": seconds, "stall p99 ms": stalls.p99, "worst stall ms": stalls.worst})


def empty_window():
    from PySide6.QtWidgets import QApplication, QMainWindow

    app = QApplication([])
    window = stopping_at_first_paint(QMainWindow)()
    window.show()
    app.exec()


def app_window():
    from elbench_desktop.ui import main, window

    window.MainWindow = stopping_at_first_paint(window.MainWindow)
    del sys.argv[1:]
    main.main()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["empty"]:
            empty_window()
        case ["open"]:
            gc.disable()  # as `main` does before it imports the window, which here comes first
            app_window()
        case ["run", file]:
            from tests.benchmarks.driving import in_the_window

            in_the_window(lambda bench: run_while_ticking(bench, Path(file)))
