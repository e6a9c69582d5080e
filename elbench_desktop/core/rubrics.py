"""What a model judge is asked to look for."""

from msgspec import Struct


class Criterion(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    description: str
    low: int = 1
    high: int = 5  # higher is always better
    anchors: dict[int, str] = {}  # what a mark means
    weight: float = 1.0
    whole_marks: bool = True


class Rubric(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    title: str
    brief: str  # what the tested model was meant to do
    criteria: tuple[Criterion, ...]
    pass_score: float = 0.6
    from_zero: bool = False  # score mark / high, as ELBench's teaching scenarios are published
