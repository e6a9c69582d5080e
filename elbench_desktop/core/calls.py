"""Talking to a model: what is sent, what comes back, and the one way to do it."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from typing import Any, Literal, Protocol

from msgspec import Struct

from elbench_desktop.core.items import Item, Role


class Message(Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str


class Finish(StrEnum):
    """How a call ended. Each but COMPLETE is also a Status."""

    COMPLETE = "complete"
    CUT_OFF = "cut_off"
    EMPTY = "empty"
    BLOCKED = "blocked"
    TOO_LONG = "too_long"
    FAILED = "failed"


class Reply(Struct, frozen=True, kw_only=True, omit_defaults=True):
    finish: Finish
    text: str = ""  # without any reasoning
    reasoning: str = ""
    problem: str = ""  # why it is not complete, in plain words
    input_tokens: int = 0
    output_tokens: int = 0  # thinking included
    cached_tokens: int = 0  # those of the input that the provider charges less for
    billed_usd: float | None = None  # where the provider itself says
    served_by: str = ""  # the model version that the provider named


class Request(Struct, frozen=True, kw_only=True):
    messages: tuple[Message, ...]
    max_tokens: int
    schema: dict[str, Any] | None = None
    # Never sent. Simulated models play their part from these.
    item: Item | None = None
    role: Role = Role.TESTED
    trial: int = 1
    only_if_affordable: bool = False  # else a lack of money pauses the run


class Fault(Enum):
    PASSING = auto()  # the same request may well work next time
    THROTTLED = auto()
    LOST = auto()  # it was sent, and the connection broke
    TIMED_OUT = auto()
    SLEPT = auto()  # the time ran out while the computer was asleep
    UNREACHABLE = auto()  # nothing was sent
    REJECTED = auto()  # this request will never work
    DENIED = auto()  # no request will work until the user acts: key, credit, address, model


class CallError(Exception):
    def __init__(self, fault: Fault, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.fault = fault
        self.retry_after = retry_after


class Provider(Protocol):
    """One model at one address."""

    async def complete(self, request: Request) -> Reply:
        """Send the request once. Raises CallError when there is no reply."""


class Ask(Protocol):
    """The only way to a model. It owns limits, retries and the journal of calls."""

    async def __call__(
        self,
        role: Role,
        messages: Sequence[Message],
        *,
        seat: int = 0,
        max_tokens: int | None = None,
        schema: dict[str, Any] | None = None,
        is_valid: Callable[[str], bool] | None = None,
    ) -> Reply:
        """Ask the model in `role`; `seat` picks one judge of a panel.

        `max_tokens` is the room that the task needs, unless the user set a limit. `schema` asks
        for structured output. A reply that fails `is_valid` is asked for again a few times, and
        the last is returned even so. A malfunction comes back as `Reply.finish`.
        """

    def cast(self, role: Role) -> Sequence[str]:
        """The ids of the models in a role, by seat. Empty when none was chosen."""
