"""The window's event loop: qasync's, but a wait that is cancelled gives up its Qt timer.

qasync keeps such a timer until it is due. Every call to a model cancels a time limit of minutes,
and Qt goes through all its timers at each turn, so a long run would get slower and slower.
"""

import asyncio
from collections.abc import Callable
from contextvars import Context

from PySide6.QtCore import QCoreApplication, QObject, QTimerEvent
from qasync import QEventLoop  # after PySide6, so that it picks that binding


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
        self.timers = _Timers()
        super().__init__(app)

    def call_later(
        self,
        delay: float,
        callback: Callable[..., object],
        *args: object,
        context: Context | None = None,
    ) -> asyncio.Handle:
        if delay <= 0:
            soon: asyncio.Handle = super().call_later(0, callback, *args, context=context)
            return soon
        wait = _Wait(callback, args, self, context)
        self.timers.add(wait, delay)
        return wait

    def close(self) -> None:
        super().close()
        for wait in list(self.timers.waits.values()):
            self.timers.drop(wait)
