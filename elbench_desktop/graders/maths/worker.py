"""Symbolic maths runs in a process of its own, since only a process can be stopped in mid-sum."""

import asyncio
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

DEADLINE = 10.0  # seconds for one comparison
_START_DEADLINE = 120.0  # a virus scanner can hold up the first import
_GLANCE = 0.05
_STARTING = threading.Lock()

Comparison = tuple[str, str, bool, float]


class MathsWorker:
    """Started on first use. Comparisons queue on one thread, which alone touches the process."""

    def __init__(self, deadline: float = DEADLINE) -> None:
        self._deadline = deadline
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="maths")
        self._running: tuple[BaseProcess, Connection] | None = None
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
            pipe = self._running[1] if self._running else self._start()
            pipe.send(comparison)
            return self._receive(pipe, self._deadline)
        except (OSError, EOFError):  # TimeoutError is an OSError
            self._stop()
            return None

    def _start(self) -> "Connection":
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._deadline), daemon=True)
        with theirs, _main_script_left_out():
            process.start()
        self._running = process, ours
        self._receive(ours, _START_DEADLINE)
        return ours

    def _receive(self, pipe: "Connection", seconds: float) -> bool:
        for _ in range(round(seconds / _GLANCE)):
            if self._closing:
                break
            if pipe.poll(_GLANCE):
                return bool(pipe.recv())
        raise TimeoutError

    def _stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            process.close()
            pipe.close()


@contextmanager
def _main_script_left_out() -> Iterator[None]:
    """A spawned process first runs the user's script again, unless its spec names it `__main__`."""
    main = sys.modules["__main__"]
    with _STARTING:
        own = getattr(main, "__spec__", None)
        main.__spec__ = ModuleSpec("__main__", None)
        try:
            yield
        finally:
            main.__spec__ = own


def _serve(pipe: "Connection", deadline: float) -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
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
