"""`ask`, the only way to a model, as one attempt sees it."""

from collections.abc import Callable, Mapping, Sequence
from sys import intern
from typing import Any

from msgspec.structs import replace

from elbench_desktop.core.calls import CallError, Fault, Finish, Message, Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.journal import Call, Callee, CallKey
from elbench_desktop.core.runs import Attempt, Usage
from elbench_desktop.engine.budget import add_costs
from elbench_desktop.engine.journal import Journal, fingerprint
from elbench_desktop.engine.line import Line
from elbench_desktop.engine.room import DEFAULT_ROOM, MORE_ROOM, room_for, unless_shortened

_TRIES_FOR_A_VALID_REPLY = 3

_Check = Callable[[str], bool] | None


class AttemptAsk:
    def __init__(
        self, attempt: Attempt, item: Item, lines: Mapping[Callee, Line], journal: Journal
    ) -> None:
        self.usage = Usage(cost_usd=0.0)
        self.calls: dict[CallKey, Call] = {}
        self.worth_another_go = False  # a call failed in a way that may pass
        self._sent = 0
        self._attempt = attempt
        self._item = item
        self._lines = lines
        self._journal = journal

    def cast(self, role: Role) -> Sequence[str]:
        if role is Role.TESTED:
            return (self._attempt.model_id,)
        return [callee.model_id for callee in self._lines if callee.role is role]

    async def __call__(
        self,
        role: Role,
        messages: Sequence[Message],
        *,
        seat: int = 0,
        max_tokens: int | None = None,
        schema: dict[str, Any] | None = None,
        is_valid: _Check = None,
    ) -> Reply:
        callee = Callee(role, self.cast(role)[seat])
        request = Request(
            messages=_with_instructions(self._lines[callee].spec, messages),
            max_tokens=max_tokens or DEFAULT_ROOM,
            schema=schema,
            item=self._item,
            role=role,
            trial=self._attempt.trial,
        )
        if self._lines[callee].spec.pasted:
            self.usage = Usage(pasted=True)
            return await self._lines[callee].look_up(request)
        # Only new calls count, or replies that were unusable before would be the last word.
        sent_before = self._sent
        while True:
            reply = await self._with_room(callee, request, is_valid)
            if not _worth_asking_again(role, reply, is_valid):
                return reply
            if self._sent - sent_before >= _TRIES_FOR_A_VALID_REPLY:
                return reply

    async def _with_room(self, callee: Callee, request: Request, is_valid: _Check) -> Reply:
        spec = self._lines[callee].spec
        room = room_for(spec, request)
        reply = await self._once(callee, replace(request, max_tokens=room), is_valid)
        if reply.finish not in (Finish.CUT_OFF, Finish.EMPTY):
            return reply
        more = room_for(spec, replace(request, max_tokens=room * MORE_ROOM))
        if more <= room:
            return reply
        roomier = replace(request, max_tokens=more, only_if_affordable=True)
        second = await self._once(callee, roomier, is_valid)
        return reply if second.finish in (Finish.FAILED, Finish.TOO_LONG) else second

    async def _once(self, callee: Callee, request: Request, is_valid: _Check) -> Reply:
        def usable(reply: Reply) -> bool:
            whole = unless_shortened(reply, request).finish is Finish.COMPLETE
            return whole and (is_valid is None or is_valid(reply.text))

        line = self._lines[callee]
        key = CallKey(self._attempt, callee, await fingerprint(line.spec, request), 0)
        while key in self.calls:
            key = key._replace(occurrence=key.occurrence + 1)
        self._sent += not self._journal.has(key)
        try:
            call = self.calls[key] = await self._journal.call(key, line, request, usable)
        except CallError as error:
            self.worth_another_go |= error.fault is not Fault.REJECTED
            return Reply(finish=Finish.FAILED, problem=str(error))
        if callee.role is Role.TESTED:
            self.usage = _plus(self.usage, call)
        return unless_shortened(call.reply, request)


def _worth_asking_again(role: Role, reply: Reply, is_valid: _Check) -> bool:
    if reply.finish is Finish.COMPLETE:
        return is_valid is not None and not is_valid(reply.text)
    # From a tested model such a reply is a result. From the pupil it only stops the lesson.
    return role is Role.STUDENT and reply.finish in (Finish.EMPTY, Finish.CUT_OFF, Finish.BLOCKED)


def _with_instructions(spec: ModelSpec, messages: Sequence[Message]) -> tuple[Message, ...]:
    if not spec.system_prompt:
        return tuple(messages)
    if messages[0].role == "system":  # many servers take only one
        return (Message("system", f"{spec.system_prompt}\n\n{messages[0].content}"), *messages[1:])
    return (Message("system", spec.system_prompt), *messages)


def _plus(usage: Usage, call: Call) -> Usage:
    return Usage(
        cost_usd=add_costs(usage.cost_usd, call.cost_usd),
        latency_ms=usage.latency_ms + call.latency_ms,
        input_tokens=usage.input_tokens + call.reply.input_tokens,
        output_tokens=usage.output_tokens + call.reply.output_tokens,
        retries=usage.retries + call.retries,
        replied_at=call.replied_at,
        served_by=intern(call.reply.served_by),
        reused=usage.reused or call.reused,
        saved_usd=usage.saved_usd + ((call.reused and call.cost_usd) or 0),
    )
