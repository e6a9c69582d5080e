"""Work off the GUI thread of which only the latest request matters."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from elbench_desktop.ui.tasks import spawn

T = TypeVar("T")


class Latest:
    """Runs one job at a time. A request takes the place of any that has not started."""

    def __init__(self, owner: QWidget) -> None:
        self._owner = owner
        self._next: tuple[Callable[[], Any], Callable[[Any], None]] | None = None
        self._wanted = False
        self.busy = False

    def request(self, compute: Callable[[], T], present: Callable[[T], None]) -> None:
        """The job under way is still presented, so that slow work shows during a fast run."""
        self._next = (compute, present)
        if not self.busy:
            self.busy = True
            spawn(self._work(), self._owner)

    def drop(self) -> None:
        """Present nothing that has been requested so far."""
        self._next = None
        self._wanted = False

    async def _work(self) -> None:
        try:
            while self._next:
                (compute, present), self._next, self._wanted = self._next, None, True
                value = await asyncio.to_thread(compute)
                if self._wanted:
                    present(value)
        finally:
            self.busy = False
