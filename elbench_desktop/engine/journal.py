"""Every reply is saved before it is used, and replayed instead of being paid for again."""

import asyncio
import hashlib
from functools import partial

import msgspec

from elbench_desktop.core.calls import Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.journal import Call, Callee, CallKey
from elbench_desktop.engine.gates import Pacer
from elbench_desktop.engine.line import Line
from elbench_desktop.store.recorder import Recorder

_HASHED_ON_THE_LOOP = 200_000  # characters


class Journal:
    def __init__(
        self, recorder: Recorder, saved: dict[CallKey, Call], spent: float | None, pacer: Pacer
    ) -> None:
        self.spent = spent
        self._recorder = recorder
        self._saved = saved
        self._pacer = pacer

    def has(self, key: CallKey) -> bool:
        return key in self._saved

    async def call(self, key: CallKey, callee: Callee, line: Line, request: Request) -> Call:
        if replayed := self._saved.pop(key, None):
            return replayed
        return await line.send(request, partial(self._save, key, callee))

    def keep_for_sweep(self, calls: dict[CallKey, Call]) -> None:
        self._saved.update(calls)

    async def _save(self, key: CallKey, callee: Callee, call: Call) -> None:
        self.spent = add_costs(self.spent, call.cost_usd)
        self._recorder.add_call(key, callee, call, self.spent)
        await self._recorder.saved()
        await self._pacer.turn()


def add_costs(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first + second


async def fingerprint(callee: Callee, spec: ModelSpec, request: Request) -> str:
    if sum(len(message.content) for message in request.messages) > _HASHED_ON_THE_LOOP:
        return await asyncio.to_thread(_fingerprint, callee, spec, request)
    return _fingerprint(callee, spec, request)


def _fingerprint(callee: Callee, spec: ModelSpec, request: Request) -> str:
    """Leaves out the address, so that a run goes on when its server has moved."""
    shape = [(message.role, len(message.content)) for message in request.messages]
    settings = (spec.provider, spec.model, spec.temperature, spec.extra_params)
    head = (callee, settings, request.max_tokens, request.schema, shape)
    hashed = hashlib.sha256(msgspec.json.encode(head, order="deterministic"))
    for message in request.messages:
        hashed.update(message.content.encode())
    return hashed.hexdigest()[:32]
