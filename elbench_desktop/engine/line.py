"""The line to one model: its limits, its retries, and knowing when to stop trying."""

import asyncio
import math
import random
import time
from dataclasses import dataclass

from elbench_desktop.core.calls import CallError, Fault, Provider, Reply, Request
from elbench_desktop.core.experiment import CallLimits, ModelSpec
from elbench_desktop.core.journal import Call
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest
from elbench_desktop.engine.brake import Brake, Halted
from elbench_desktop.engine.gates import Gate, Rate
from elbench_desktop.engine.meter import Meter
from elbench_desktop.engine.purchase import Purchase

DEFAULT_TIMEOUT = 600.0
DEFAULT_RETRIES = 4
FIRST_BACKOFF = 0.5
_LONGEST_BACKOFF = 30.0
_THROTTLED_RETRIES = 12
_LONGEST_WAIT = 300.0
_LATE_AFTER_SLEEP = 1.0


@dataclass(frozen=True)
class Allowance:
    """Limits that several lines may share."""

    gate: Gate
    rate: Rate

    @staticmethod
    def of(limits: CallLimits, ceiling: int) -> "Allowance":
        size = min(limits.max_concurrency or ceiling, ceiling)
        return Allowance(Gate(size), Rate(limits.requests_per_minute))


class Line:
    def __init__(
        self,
        spec: ModelSpec,
        provider: Provider,
        provider_limits: CallLimits,
        shared: Allowance,
        everyone: Gate,
    ) -> None:
        self.spec = spec
        self.brake = Brake()
        self.meter = Meter(spec)
        # Who answers, to the cache. Empty for a model whose replies are not worth keeping there.
        self.origin = (
            "" if spec.simulated else digest([spec.provider, spec.base_url, spec.model])[:12]
        )
        self.has_replied = False
        self.last_failure = ""
        self.failures_in_a_row = 0
        self._provider = provider
        self._own = Allowance.of(spec, shared.gate.size)
        self._shared = shared
        self._everyone = everyone
        self.width = self._own.gate.size
        self._timeout = spec.timeout or provider_limits.timeout or DEFAULT_TIMEOUT
        self._retries = next(
            n for n in (spec.retries, provider_limits.retries, DEFAULT_RETRIES) if n is not None
        )
        self._throttled_until = 0.0
        self._replies_since_widening = 0

    @property
    def trouble(self) -> str:
        if self.brake.problem:
            return self.brake.problem
        if (wait := self._throttled_until - time.monotonic()) > 0:
            return tr(
                "{model} is busy and asked us to wait. Going on in {seconds} s.",
                model=self.spec.id,
                seconds=math.ceil(wait),
            )
        return self._about(self.last_failure) if self.last_failure else ""

    async def send(self, purchase: Purchase) -> Call:
        """Send the same request until it is answered. Raises CallError when retries run out."""
        failures = throttles = 0
        while True:
            request = await purchase.approve(self.brake)
            try:
                return await self._send_once(request, purchase, failures + throttles)
            except CallError as error:
                if error.fault is Fault.THROTTLED:
                    throttles += 1
                    self._slow_down(error, throttles)
                else:
                    failures += 1
                    await purchase.write_off(error.fault)
                    self._give_up_if_hopeless(error, failures)
                    await self.brake.sleep(error.retry_after or _backoff(failures))

    async def look_up(self, request: Request) -> Reply:
        """A pasted reply is no call: it is not paid for, timed, retried, journalled or cached."""
        return await self._provider.complete(request)

    def halt_as_failing(self) -> None:
        self.brake.pull(
            tr(
                "Every call to {model} is failing. {cause}",
                model=self.spec.id,
                cause=self.last_failure,
            )
        )

    async def _send_once(self, request: Request, purchase: Purchase, retries: int) -> Call:
        async with self._own.gate, self._shared.gate:
            await self._enter_within_rates()
            try:
                self.brake.check()
                began = time.perf_counter()
                reply = await self._complete(request)
                latency_ms = round((time.perf_counter() - began) * 1000)
                # The slot is kept until the reply is on disk: a crash repeats one wave at most.
                call = await purchase.settle(reply, latency_ms, retries)
                self._note_reply()
                return call
            finally:
                self._everyone.leave()

    async def _enter_within_rates(self) -> None:
        """Take a global slot at a moment when the rates allow a request, without idling in it."""
        rates = (self._own.rate, self._shared.rate)
        while True:
            await self._everyone.enter()
            wait = max(rate.wait_left() for rate in rates)
            if not wait:
                break
            self._everyone.leave()
            await self.brake.sleep(wait)
        for rate in rates:
            rate.take()

    async def _complete(self, request: Request) -> Reply:
        deadline = time.time() + self._timeout  # this clock goes on while the computer sleeps
        try:
            async with asyncio.timeout(self._timeout):
                return await self._provider.complete(request)
        except TimeoutError:
            if time.time() > deadline + _LATE_AFTER_SLEEP:
                raise CallError(Fault.SLEPT, tr("The computer was asleep.")) from None
            message = tr("No reply came within {seconds:g} seconds.", seconds=self._timeout)
            raise CallError(Fault.TIMED_OUT, message) from None

    def _note_reply(self) -> None:
        self.has_replied, self.last_failure, self.failures_in_a_row = True, "", 0
        gate = self._own.gate
        self._replies_since_widening += 1
        if gate.size < self.width and self._replies_since_widening >= min(gate.size, 8):
            gate.size += 1
            self._replies_since_widening = 0

    def _slow_down(self, error: CallError, throttles: int) -> None:
        wait = error.retry_after or _backoff(throttles)
        if throttles > _THROTTLED_RETRIES or wait > _LONGEST_WAIT:
            self._halt(error)
        now, gate = time.monotonic(), self._own.gate
        if now >= self._throttled_until:  # once a wave, not once a call
            gate.size = max(1, min(gate.size, gate.used + 1) // 2)
            self._replies_since_widening = 0
        self._throttled_until = max(self._throttled_until, now + wait)
        self._own.rate.hold_off(wait)

    def _give_up_if_hopeless(self, error: CallError, failures: int) -> None:
        self.last_failure = str(error)
        if error.fault is Fault.DENIED or (error.retry_after or 0) > _LONGEST_WAIT:
            self._halt(error)
        if error.fault in (Fault.UNREACHABLE, Fault.SLEPT):
            # No fault of the item's. An address that never worked is most likely mistyped.
            mistyped = error.fault is Fault.UNREACHABLE and not self.has_replied
            if failures > (1 if mistyped else DEFAULT_RETRIES):
                self._halt(error)
        elif error.fault is Fault.REJECTED or failures > self._retries:
            self.failures_in_a_row += 1
            raise error

    def _halt(self, error: CallError) -> None:
        self.brake.pull(self._about(str(error)))
        raise Halted

    def _about(self, problem: str) -> str:
        return tr("{model}: {problem}", model=self.spec.id, problem=problem)


def _backoff(failures: int) -> float:
    return min(_LONGEST_BACKOFF, FIRST_BACKOFF * 2.0 ** (failures - 1)) * random.uniform(0.5, 1)
