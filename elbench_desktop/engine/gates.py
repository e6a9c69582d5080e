"""Waiting one's turn: for room, for a rate limit, and within a burst."""

import asyncio
import time
from collections import deque


class Gate:
    """A first-come, first-served semaphore whose size can change and whose entrants have sizes."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.used = 0
        self._waiting: deque[tuple[int, asyncio.Future[None]]] = deque()

    async def enter(self, weight: int = 1) -> None:
        if not self._waiting and self._fits(weight):
            self.used += weight
            return
        admitted = asyncio.get_running_loop().create_future()
        self._waiting.append((weight, admitted))
        try:
            await admitted
        except asyncio.CancelledError:
            self.leave(0 if admitted.cancelled() else weight)
            raise

    def leave(self, weight: int = 1) -> None:
        self.used -= weight
        while self._waiting:
            wanted, admitted = self._waiting[0]
            if not admitted.cancelled():
                if not self._fits(wanted):
                    return
                self.used += wanted
                admitted.set_result(None)
            self._waiting.popleft()

    async def __aenter__(self) -> None:
        await self.enter()

    async def __aexit__(self, *_: object) -> None:
        self.leave()

    def _fits(self, weight: int) -> bool:
        # One that is larger than the whole gate goes through alone.
        return self.used == 0 or self.used + weight <= self.size


class Rate:
    """Evenly spaced requests, which keeps within a limit however its minute is counted."""

    def __init__(self, per_minute: float | None) -> None:
        self._gap = 60 / per_minute if per_minute else 0.0
        self._next = 0.0

    def wait_left(self) -> float:
        return max(0.0, self._next - time.monotonic())

    def take(self) -> None:
        self.hold_off(self._gap)

    def hold_off(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)


class Pacer:
    """Spreads a burst over several turns of the loop.

    Else calls that were answered together are sent together, and wait for each other every time.
    """

    _TURN_SECONDS = 0.003

    def __init__(self) -> None:
        self._turn_began: float | None = None

    async def turn(self) -> None:
        while self._turn_began and time.perf_counter() - self._turn_began > self._TURN_SECONDS:  # noqa: ASYNC110
            await asyncio.sleep(0)
        if self._turn_began is None:
            self._turn_began = time.perf_counter()
            asyncio.get_running_loop().call_soon(self._end_turn)

    def _end_turn(self) -> None:
        self._turn_began = None
