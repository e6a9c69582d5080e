"""The money of a run. Each call's worst case is set aside before it is sent."""

import asyncio
import heapq
from collections.abc import Callable
from itertools import count

from elbench_desktop.core.runs import Attempt


class Budget:
    def __init__(
        self, limit: float | None, spent: float | None, on_end: Callable[[], None]
    ) -> None:
        self.limit = limit
        self.spent = spent  # None once a price was unknown, which a limit does not allow
        self.ended = False
        self._on_end = on_end
        self._held = 0.0
        self._holders = 0
        self._waiting: list[tuple[int, int, int, float, asyncio.Future[float]]] = []
        self._arrivals = count()

    async def reserve(self, attempt: Attempt, worst: float) -> float:
        """Wait until `worst` is set aside, or all that is left if it never could be.

        Earlier items go first, so that every model is equally far along when the money ends.
        """
        granted: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        place = (attempt.position, attempt.trial, next(self._arrivals))
        heapq.heappush(self._waiting, (*place, worst, granted))
        self._admit()
        try:
            return await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self.release(granted.result())
            raise

    def release(self, amount: float) -> None:
        self._holders -= 1
        self._held = self._held - amount if self._holders else 0.0  # no rounding error piles up
        self._admit()

    def spend(self, cost: float | None) -> None:
        self.spent = add_costs(self.spent, cost)

    def end(self) -> None:
        self.ended = True
        self._on_end()

    def _admit(self) -> None:
        while self._waiting:
            *_, worst, granted = self._waiting[0]
            if not granted.cancelled():
                left = max(0.0, (self.limit or 0) - (self.spent or 0) - self._held)
                if worst > left and self._holders:
                    return
                self._held += min(worst, left)
                self._holders += 1
                granted.set_result(min(worst, left))
            heapq.heappop(self._waiting)


def add_costs(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first + second
