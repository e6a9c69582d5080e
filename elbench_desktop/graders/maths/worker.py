"""Symbolic maths runs in a process of its own, since only a process can be stopped in mid-sum."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from elbench_desktop.core.processes import Child, start_child

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

DEADLINE = 10.0  # seconds for one comparison
_START_DEADLINE = 120.0  # a virus scanner can hold up the first import
_GLANCE = 0.05

Comparison = tuple[str, str, bool, float]


class MathsWorker:
    """Started on first use. Comparisons queue on one thread, which alone touches the process."""

    def __init__(self, deadline: float = DEADLINE) -> None:
        self._deadline = deadline
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="maths")
        self._running: Child | None = None
        self._closing = False

    async def compare(self, key: str, answer: str, rounding: bool, tolerance: float) -> bool | None:
        """None when the comparison did not finish."""
        comparison = (key, answer, rounding, tolerance)
        return await asyncio.wrap_future(self._thread.submit(self._compare, comparison))

    async def aclose(self) -> None:
        if not self._closing:
            self._closing = True
            if self._running:
                await asyncio.wrap_future(self._thread.submit(self._stop))
            self._thread.shutdown(wait=False)

    def _compare(self, comparison: Comparison) -> bool | None:
        if self._closing:
            return None
        try:
            pipe = self._running.pipe if self._running else self._start()
            pipe.send(comparison)
            return self._receive(pipe, self._deadline)
        except (OSError, EOFError):  # TimeoutError is an OSError
            self._stop()
            return None

    def _start(self) -> "Connection":
        self._running = start_child(_serve, self._deadline)
        self._receive(self._running.pipe, _START_DEADLINE)
        return self._running.pipe

    def _receive(self, pipe: "Connection", seconds: float) -> bool:
        for _ in range(round(seconds / _GLANCE)):
            if self._closing:
                break
            if pipe.poll(_GLANCE):
                return bool(pipe.recv())
        raise TimeoutError

    def _stop(self) -> None:
        if self._running:
            child, self._running = self._running, None
            child.stop()


def _serve(pipe: "Connection", deadline: float) -> None:
    import signal

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is set already
            resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    from elbench_desktop.graders.maths import symbolic

    symbolic.prepare_process()
    with suppress(EOFError, OSError, MemoryError):
        pipe.send(True)
        while True:
            comparison = pipe.recv()
            if sys.platform != "win32":
                signal.alarm(round(deadline) + 5)  # ends the sum even if the parent was killed
            same = symbolic.equivalent(*comparison)
            if sys.platform != "win32":
                signal.alarm(0)
            pipe.send(same)
