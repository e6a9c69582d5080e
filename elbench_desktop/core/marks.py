"""What a solver and a grader hand back. A malfunction is a status, never a score."""

from collections.abc import Awaitable, Callable
from enum import StrEnum
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct, json

from elbench_desktop.core.calls import Ask, Finish
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr


class Turn(Struct, frozen=True, omit_defaults=True):
    speaker: Literal["system", "user", "tested", "student"]
    text: str
    reasoning: str = ""


class Transcript(Struct, frozen=True, omit_defaults=True):
    turns: tuple[Turn, ...]
    finish: Finish = Finish.COMPLETE
    problem: str = ""
    facts: dict[str, Any] = {}  # what the solver learnt on the way; exported with the metadata

    @property
    def response(self) -> str:
        """The tested model's last words."""
        return next((t.text for t in reversed(self.turns) if t.speaker == "tested"), "")


class Status(StrEnum):
    GRADED = "graded"
    CUT_OFF = "cut_off"
    EMPTY = "empty"
    BLOCKED = "blocked"
    TOO_LONG = "too_long"
    FAILED = "failed"
    UNGRADED = "ungraded"

    @property
    def label(self) -> str:
        return {
            Status.GRADED: tr("marked"),
            Status.CUT_OFF: tr("cut off"),
            Status.EMPTY: tr("no final answer"),
            Status.BLOCKED: tr("blocked by a filter"),
            Status.TOO_LONG: tr("too long for the model"),
            Status.FAILED: tr("no reply"),
            Status.UNGRADED: tr("not marked"),
        }[self]


class CriterionMark(Struct, frozen=True):
    name: str
    mark: float
    out_of: float


class RuleCheck(Struct, frozen=True):
    rule: str  # what an answer must not do
    broken: bool
    reason: str

    @property
    def label(self) -> str:
        if self.broken:
            return tr("Rule broken. Must not: {rule}", rule=self.rule)
        return tr("Rule kept. Must not: {rule}", rule=self.rule)


class Grade(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    status: Status
    score: float | None = None  # 0 to 1 when graded, else None
    passed: bool | None = None
    read_as: str = ""  # what was taken to be the answer
    reason: str = ""
    judges: tuple[str, ...] = ()  # empty when a rule marked it alone
    criteria: tuple[CriterionMark, ...] = ()
    rules: tuple[RuleCheck, ...] = ()
    details: dict[str, Any] = {}  # exported as judge_metadata

    @property
    def right(self) -> bool:
        return self.score == 1 if self.passed is None else self.passed


def grade_decoder() -> Callable[[bytes], Grade]:
    """Rules give the same few grades again and again, so a large run holds each only once."""
    return lru_cache(maxsize=256)(json.Decoder(Grade).decode)


Solver = Callable[[Item, Ask], Awaitable[Transcript]]
Grader = Callable[[Item, Transcript, Ask], Awaitable[Grade]]
