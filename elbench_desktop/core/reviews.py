"""A teacher's own marks, and what they say about the judge."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from elbench_desktop.core.marks import Grade, Status


class OwnMark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    score: float  # 0 to 1
    passed: bool
    note: str = ""
    marks: tuple[float, ...] = ()  # by criterion, where she marked by the rubric
    broken: tuple[bool, ...] = ()  # by the rubric's rules
    timestamp: float = 0  # seconds since 1970

    @property
    def grade(self) -> Grade:
        return Grade(status=Status.GRADED, score=self.score, passed=self.passed)


class Entry(Struct, frozen=True, omit_defaults=True):
    """One thing that she did. With no mark, she skipped the answer or undid her override."""

    kind: Literal["blind", "override"]
    mark: OwnMark | None = None


class Review(Struct, frozen=True, kw_only=True):
    """What her entries about one answer come to."""

    original: Grade  # the judge's or the key's latest mark, whatever she has done
    blind: OwnMark | None = None  # on an answer drawn at random; it only feeds the correction
    skipped: bool = False  # drawn at random, and passed over
    override: OwnMark | None = None  # on an answer that she picked; it replaces the original

    def after(self, entry: Entry) -> "Review":
        if entry.kind == "override":
            return replace(self, override=entry.mark)
        return replace(self, blind=entry.mark, skipped=entry.mark is None)

    @property
    def disagrees(self) -> bool:
        """She changed the mark or, marking blind, came down on the other side of the pass line."""
        first = self.original
        if first.score is None:
            return False
        if self.override:
            return (self.override.score, self.override.passed) != (first.score, first.passed)
        return self.blind is not None and self.blind.passed != first.passed

    @property
    def grade(self) -> Grade:
        """The mark that counts."""
        if not (own := self.override):
            return self.original
        return replace(own.grade, reason=own.note, read_as=self.original.read_as)


class Share(Struct, frozen=True, kw_only=True):
    count: int
    out_of: int
    interval: tuple[float, float]  # 95%, from 0 to 100


class Corrected(Struct, frozen=True, kw_only=True):
    """The plain mean of the judged answers, from 0 to 100, had the teacher marked them all."""

    answers: int
    marks: int
    skipped: int
    judged: float  # by the judge's own marks
    value: float
    interval: tuple[float, float]  # 95%; it allows for any mark on the skipped answers


class JudgeCheck(Struct, frozen=True, kw_only=True):
    """`stats.judge.wording.judge_check_words` puts it into sentences."""

    judged: int  # answers with a judge's mark
    agreement: Share | None = None  # of her blind marks with the judge's, on pass or fail
    kappa: float | None = None  # on the scores, with linear weights
    kappa_interval: tuple[float, float] | None = None
    corrected: Corrected | None = None  # over every model
    by_model: dict[str, Corrected] = {}  # each from the marks on its own answers
    set_aside: int = 0  # blind marks that wait until answers judged since have had their turn
    overridden: int = 0
    refused: int = 0  # answers that the judge's filter would not read, still without a mark
    panel: Share | None = None  # answers on which all its judges agree on pass or fail
