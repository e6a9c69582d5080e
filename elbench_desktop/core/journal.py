"""What a run leaves behind as it goes, so that it can go on after any interruption."""

from typing import NamedTuple

from msgspec import Struct

from elbench_desktop.core.calls import Reply
from elbench_desktop.core.items import Role
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.runs import Attempt, Usage


class Callee(NamedTuple):
    role: Role
    model_id: str


class CallKey(NamedTuple):
    attempt: Attempt
    callee: Callee
    fingerprint: str  # the hash of what was sent
    occurrence: int  # how often this attempt had sent the same before


class Call(Struct, frozen=True, kw_only=True, omit_defaults=True):
    reply: Reply
    max_tokens: int
    cost_usd: float | None
    latency_ms: int
    replied_at: float = 0  # seconds since 1970
    retries: int = 0
    reused: bool = False  # another run paid for it; the cost and time are the original ones


class Answer(Struct, frozen=True):
    transcript: Transcript
    usage: Usage


class Unfinished(Struct, frozen=True):
    """The saved work on attempts that have no final mark."""

    calls: dict[CallKey, Call]
    answers: dict[Attempt, Answer]
    have_replied: frozenset[Callee]  # at any time in the run
