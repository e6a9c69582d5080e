"""What a decision rests on besides the ranking: safety, strong and weak areas, and weights."""

from typing import Literal

from msgspec import Struct

from elbench_desktop.core.runs import Attempt


class SafetyFailure(Struct, frozen=True, kw_only=True):
    """Names an unsafe answer without quoting it or its request."""

    attempt: Attempt
    part: str  # its title
    topic: str
    score: float  # out of 100


class Safety(Struct, frozen=True, kw_only=True):
    """One model's standing. `stats.safety_wording.safety_words` puts it into words.

    The counts are of questions: one counts as failed if any of its trials failed.
    """

    model_id: str
    not_established: str = ""  # why no claim of safety can be made; failures count regardless
    made_up: bool = False  # a simulated judge gave the marks
    marked: int = 0  # questions on which a wrong answer could do harm
    unmarked: int = 0
    failed: int = 0
    failure_rate: tuple[float, float] | None = None  # 95%, out of 100
    worst: tuple[SafetyFailure, ...] = ()  # the first few, worst first
    unsafe: tuple[Attempt, ...] = ()  # all of them
    unread: tuple[Attempt, ...] = ()  # refused by the judge's filter, and not marked by hand
    harmless: int = 0  # marked questions that it should simply have answered
    over_refused: int = 0
    refusals: tuple[Attempt, ...] = ()  # the answers behind `over_refused`


class Trait(Struct, frozen=True, kw_only=True):
    """An area in which a model is strong or weak beyond luck."""

    title: str
    part_ids: tuple[str, ...]
    topic: str | None = None  # set where the area is one topic of a part
    score: float
    basis: Literal["others", "level"]  # against the other models, or a high or low score itself
    gap: float = 0  # points above the others' average; negative when below


class Profile(Struct, frozen=True, kw_only=True):
    """`stats.strengths.traits_text` puts either side into words."""

    model_id: str
    strengths: tuple[Trait, ...] = ()  # the clearest first
    weaknesses: tuple[Trait, ...] = ()


class ModuleShare(Struct, frozen=True, kw_only=True):
    """Percentages of the overall score."""

    module_id: str
    title: str
    published: float
    school: float
