"""Stopping new calls while those in flight finish."""

import asyncio
from contextlib import suppress


class Halted(Exception):
    """This attempt cannot go on for now. It gets no outcome, and continues with the run."""


class Brake:
    def __init__(self) -> None:
        self.problem = ""  # empty when the user asked for it
        self._pulled = asyncio.Event()

    @property
    def pulled(self) -> bool:
        return self._pulled.is_set()

    def pull(self, problem: str = "") -> None:
        if not self.pulled:
            self.problem = problem
            self._pulled.set()

    def check(self) -> None:
        if self.pulled:
            raise Halted

    async def sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._pulled.wait()
        self.check()
