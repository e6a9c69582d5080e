"""Driving the real app from a benchmark, and watching its window for stalls."""

import os
import sys
import time
import traceback
from array import array
from contextlib import suppress

from PySide6.QtCore import Qt, QTimer

from elbench_desktop.ui import main, window

TICK_MS = 5


def in_the_window(use):
    """Opens the app, awaits `use(workbench)`, and closes it."""

    class Driven(window.MainWindow):
        def show(self):
            super().show()
            self.do(self.use_and_close)

        async def use_and_close(self, bench):
            try:
                await use(bench)
            except Exception:  # the app would show it in a dialog, and wait
                traceback.print_exc()
                os._exit(1)
            await self.shut_down()

    window.MainWindow = Driven
    del sys.argv[1:]
    with suppress(SystemExit):
        main.main()


class Stalls:
    """How late each tick of a short timer comes, in milliseconds."""

    def __enter__(self):
        self.late, self._last = array("f"), time.perf_counter()
        self._timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        return self

    def __exit__(self, *_):
        self._tick()
        self._timer.stop()

    @property
    def p99(self):
        return sorted(self.late)[len(self.late) * 99 // 100]

    @property
    def worst(self):
        return max(self.late)

    def _tick(self):
        before, self._last = self._last, time.perf_counter()
        self.late.append(max(0, 1000 * (self._last - before) - TICK_MS))
