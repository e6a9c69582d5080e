"""Every reply is saved before it is used, and replayed instead of being paid for again."""

import hashlib
from collections.abc import Callable
from contextlib import closing
from functools import partial

import msgspec
from msgspec.structs import replace

from elbench_desktop.core.calls import Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.journal import Call, CallKey
from elbench_desktop.core.offloading import COPYING, in_thread_if
from elbench_desktop.engine.budget import Budget
from elbench_desktop.engine.gates import Pacer
from elbench_desktop.engine.line import Line
from elbench_desktop.engine.purchase import Purchase
from elbench_desktop.store.cache import Cache
from elbench_desktop.store.recorder import Recorder


class Journal:
    def __init__(
        self,
        recorder: Recorder,
        saved: dict[CallKey, Call],
        cache: Cache,
        budget: Budget,
        pacer: Pacer,
    ) -> None:
        self._recorder = recorder
        self._saved = saved
        self._cache = cache
        self._budget = budget
        self._pacer = pacer

    def has(self, key: CallKey) -> bool:
        return key in self._saved

    async def call(
        self, key: CallKey, line: Line, request: Request, usable: Callable[[Reply], bool]
    ) -> Call:
        """Only a `usable` reply is kept for other runs, or taken from them."""
        if replayed := self._saved.pop(key, None):
            return replayed
        cache_key = line.origin and f"{line.origin}{key.fingerprint}{key.attempt.trial}"
        save = partial(self._save, key, cache_key, usable)
        if cache_key in self._cache and not key.occurrence:
            line.brake.check()
            earlier = await self._cache.get(cache_key)
            if earlier and usable(earlier.reply):
                reused = replace(earlier, reused=True)
                await save(reused)
                return reused
        with closing(Purchase(key.attempt, request, line.meter, self._budget, save)) as purchase:
            return await line.send(purchase)

    def keep_for_sweep(self, calls: dict[CallKey, Call]) -> None:
        self._saved.update(calls)

    async def _save(
        self, key: CallKey, cache_key: str, usable: Callable[[Reply], bool], call: Call | None
    ) -> None:
        if call:
            keep = cache_key and usable(call.reply)
            self._recorder.add_call(key, call, cache_key if keep else None)
        self._recorder.set_spent(self._budget.spent)
        await self._recorder.saved()
        await self._pacer.turn()


async def fingerprint(spec: ModelSpec, request: Request) -> str:
    size = sum(len(message.content) for message in request.messages)
    return await in_thread_if(size > COPYING, _fingerprint, spec, request)


def _fingerprint(spec: ModelSpec, request: Request) -> str:
    """Leaves out the address, so that a run goes on when its server has moved."""
    shape = [(message.role, len(message.content)) for message in request.messages]
    settings = (spec.provider, spec.model, spec.temperature, spec.extra_params)
    head = (settings, request.max_tokens, request.schema, shape)
    hashed = hashlib.sha256(msgspec.json.encode(head, order="deterministic"))
    for message in request.messages:
        hashed.update(message.content.encode())
    return hashed.hexdigest()[:32]
