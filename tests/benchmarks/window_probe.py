"""Starts the real app with a stopwatch inside, and writes figures.json.

window_probe.py empty | open | run FILE. Imports are late, since they are part of what is timed.
"""

import json
import os
import sys
import time
from pathlib import Path

TICK_MS = 5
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
    from itertools import pairwise

    from PySide6.QtCore import Qt, QTimer

    from elbench_desktop.app.experiments import load_experiment

    await bench.open_experiment(file)
    await asyncio.sleep(READING_SECONDS)
    ticks = [time.perf_counter()]
    timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    plan = await asyncio.to_thread(lambda: bench.workspace.plan(load_experiment(file)))
    await bench.control.start(plan)
    while bench.control.live:  # noqa: ASYNC110 - watched from outside, as a user does
        await asyncio.sleep(0.02)
    seconds = time.perf_counter() - ticks[0]
    await asyncio.sleep(SETTLE_SECONDS)
    timer.stop()
    info = bench.control.shown.info
    assert info.done == info.total, info
    stalls = sorted(max(0, 1000 * (late - early) - TICK_MS) for early, late in pairwise(ticks))
    p99 = stalls[len(stalls) * 99 // 100]
    report({"run s": seconds, "stall p99 ms": p99, "worst stall ms": stalls[-1]})


def running(window_class, file):
    class Running(window_class):
        def show(self):
            super().show()
            self.do(self.run_and_close)

        async def run_and_close(self, bench):
            try:
                await run_while_ticking(bench, file)
            except Exception as error:  # the app would show it in a dialog, and wait
                sys.__excepthook__(type(error), error, error.__traceback__)
                os._exit(1)
            await self.shut_down()

    return Running


def empty_window():
    from PySide6.QtWidgets import QApplication, QMainWindow

    app = QApplication([])
    window = stopping_at_first_paint(QMainWindow)()
    window.show()
    app.exec()


def app_window(file):
    import gc

    gc.disable()  # as `main` does before it imports the window, which here comes first
    from elbench_desktop.ui import main, window

    plain = window.MainWindow
    window.MainWindow = running(plain, Path(file)) if file else stopping_at_first_paint(plain)
    del sys.argv[1:]
    main.main()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["empty"]:
            empty_window()
        case ["open"]:
            app_window(None)
        case ["run", file]:
            app_window(file)
