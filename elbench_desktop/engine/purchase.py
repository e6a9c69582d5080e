"""One call's dealings with the budget, from setting money aside to saving what it bought."""

import time
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from elbench_desktop.core.calls import CallError, Fault, Finish, Reply, Request
from elbench_desktop.core.journal import Call
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt
from elbench_desktop.engine.brake import Brake, Halted
from elbench_desktop.engine.budget import Budget
from elbench_desktop.engine.meter import Meter

Save = Callable[[Call | None], Awaitable[None]]  # None saves only what has been spent

_CRUMB = 0.08  # of the budget; so little is not staked on a reply that will likely be cut off


class Purchase:
    def __init__(
        self, attempt: Attempt, request: Request, meter: Meter, budget: Budget, save: Save
    ) -> None:
        self._attempt = attempt
        self._wanted = self._approved = request
        self._meter = meter
        self._budget = budget
        self._save = save
        self._held: float | None = None

    async def approve(self, brake: Brake) -> Request:
        """The request to send. The last of the money may buy one with a lower output limit."""
        if self._budget.limit is None or self._held is not None:
            return self._approved
        worst = self._meter.worst(self._approved)
        self._held = await self._budget.reserve(self._attempt, worst)
        brake.check()
        if self._held < worst:
            if self._wanted.only_if_affordable:
                raise CallError(Fault.REJECTED, tr("The budget does not allow it."))
            room = self._meter.room_bought(self._wanted, self._held)
            last_crumb = self._held < _CRUMB * self._budget.limit
            if not room or (last_crumb and room < self._meter.usual_output()):
                self._budget.end()
                raise Halted
            self._approved = replace(self._wanted, max_tokens=room)
        return self._approved

    async def settle(self, reply: Reply, latency_ms: int, retries: int) -> Call:
        call = Call(
            reply=reply,
            max_tokens=self._approved.max_tokens,
            cost_usd=self._meter.cost(self._approved, reply),
            latency_ms=latency_ms,
            replied_at=time.time(),
            retries=retries,
        )
        self._budget.spend(call.cost_usd)
        if self._approved is not self._wanted and reply.finish in (Finish.CUT_OFF, Finish.EMPTY):
            self._budget.end()  # the lack of money cut it off, which says nothing of the model
            await self._save(None)
            raise Halted
        self.close()
        await self._save(call)
        return call

    async def write_off(self, fault: Fault) -> None:
        """A provider may charge for a reply that never reached us."""
        if fault in (Fault.TIMED_OUT, Fault.SLEPT):
            self._budget.spend(self._meter.worst(self._approved))
        elif fault is Fault.LOST and self._budget.limit is not None:
            self._budget.spend(self._meter.likely(self._approved))
        else:
            return
        self.close()
        await self._save(None)

    def close(self) -> None:
        if self._held is not None:
            held, self._held = self._held, None
            self._budget.release(held)
