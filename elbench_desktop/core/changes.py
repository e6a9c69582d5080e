"""What changed between two runs. Scores are from 0 to 100, on the questions that both have."""

from typing import Literal

from msgspec import Struct

from elbench_desktop.core.runs import Attempt, RunInfo


class Change(Struct, frozen=True, kw_only=True):
    title: str  # of the module, or of the whole
    # incomplete: too many answers have no mark, so the figures are withheld.
    kind: Literal["higher", "lower", "unclear", "incomplete"]
    questions: int
    before: float | None = None
    after: float | None = None
    points: float | None = None
    interval: tuple[float, float] | None = None  # 95%, for this change alone
    p_value: float | None = None  # corrected for the number of models, or of their modules
    sentence: str = ""


class Flip(Struct, frozen=True):
    """One question, with an answer from each run."""

    before: Attempt
    after: Attempt


class ModelChange(Struct, frozen=True, kw_only=True):
    before_id: str
    after_id: str
    title: str
    overall: Change
    modules: tuple[Change, ...]  # empty where there is only one
    now_wrong: tuple[Flip, ...]
    now_right: tuple[Flip, ...]
    reused: int  # answers that are the same answer in both runs, and are left out
    cautions: tuple[str, ...]


class RunChanges(Struct, frozen=True, kw_only=True):
    before: RunInfo
    after: RunInfo
    shared_questions: int
    models: tuple[ModelChange, ...]
    cautions: tuple[str, ...]
