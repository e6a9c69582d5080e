"""The window's event loop: qasync's, with fewer Qt timers and fewer threads.

qasync gives every callback a timer, and keeps a cancelled one until it is due. Qt goes through all
its timers at each turn, and fires all that are due before it paints.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context

from PySide6.QtCore import QBasicTimer, QCoreApplication, QObject, QTimerEvent
from qasync import QEventLoop  # after PySide6, so that it picks that binding

_TURN_SECONDS = 0.003
_MOST_WORKERS = 10


class _Ready(QObject):
    """Callbacks that are due. They run in order, in turns short enough to paint between."""

    def __init__(self) -> None:
        super().__init__()
        self._handles: deque[asyncio.Handle] = deque()
        self._timer = QBasicTimer()

    def add(self, handle: asyncio.Handle) -> None:
        self._handles.append(handle)
        if len(self._handles) == 1:
            self._timer.start(0, self)

    def clear(self) -> None:
        self._handles.clear()
        self._timer.stop()

    def timerEvent(self, event: QTimerEvent) -> None:
        end = time.perf_counter() + _TURN_SECONDS
        for _ in range(len(self._handles)):  # what these add waits, as in asyncio's own loop
            handle = self._handles.popleft()
            if not handle.cancelled():
                handle._run()
            if not self._handles or time.perf_counter() > end:
                break
        if not self._handles:
            self._timer.stop()


class _Wait(asyncio.Handle):
    timers: "_Timers"
    timer_id: int

    def cancel(self) -> None:
        super().cancel()
        self.timers.drop(self)


class _Timers(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.waits: dict[int, _Wait] = {}

    def add(self, wait: _Wait, seconds: float) -> None:
        wait.timers, wait.timer_id = self, self.startTimer(int(seconds * 1000))
        self.waits[wait.timer_id] = wait

    def drop(self, wait: _Wait) -> None:
        if self.waits.get(wait.timer_id) is wait:  # Qt uses an id again once it is free
            del self.waits[wait.timer_id]
            self.killTimer(wait.timer_id)

    def timerEvent(self, event: QTimerEvent) -> None:
        if wait := self.waits.get(event.timerId()):
            self.drop(wait)
            wait._run()


class WindowLoop(QEventLoop):  # type: ignore[misc]  # qasync has no types
    def __init__(self, app: QCoreApplication) -> None:
        self._due, self.timers = _Ready(), _Timers()
        super().__init__(app)
        # qasync's ten threads take turns, and each keeps the memory of its largest job.
        self.set_default_executor(ThreadPoolExecutor(_MOST_WORKERS, "worker"))

    def call_soon(
        self, callback: Callable[..., object], *args: object, context: Context | None = None
    ) -> asyncio.Handle:
        handle = asyncio.Handle(callback, args, self, context)
        if not self.is_closed():  # a widget that is destroyed late still cancels its task
            self._due.add(handle)
        return handle

    def call_later(
        self,
        delay: float,
        callback: Callable[..., object],
        *args: object,
        context: Context | None = None,
    ) -> asyncio.Handle:
        if delay <= 0:
            return self.call_soon(callback, *args, context=context)
        wait = _Wait(callback, args, self, context)
        self.timers.add(wait, delay)
        return wait

    def close(self) -> None:
        super().close()
        self._due.clear()
        for wait in list(self.timers.waits.values()):
            self.timers.drop(wait)
