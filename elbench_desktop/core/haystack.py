"""The settings of a long-document test."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from elbench_desktop.core import limits
from elbench_desktop.core.settings import Count, FilePath, Settings, listed

Task = Literal[
    "s-rt",
    "m-rt",
    "m-rs",
    "atc",
    "counting",
    "key-value",
    "conflicting",
    "distractor",
    "paraphrase",
    "absent",
]
Placement = Literal["uniform", "centered", "random", "bookends"]
Match = Literal["number", "numbers", "word", "either", "absent", "text"]  # the kind of answer
Method = Literal["auto", "exact", "numeric", "judge", "semantic"]


class OwnNeedle(Settings):
    text: str = Field(min_length=1)
    question: str = Field(min_length=1)
    answer: str = Field(min_length=1)
    name: str = ""


class OnlineSource(Settings):
    site: Literal["wikipedia", "arxiv", "paul_graham"]
    topic: str = ""


class Scoring(Settings):
    method: Method = "auto"
    numeric_tolerance: float = Field(default=0, ge=0, lt=1)  # a share of the right value
    semantic_threshold: float = Field(default=0.8, gt=0, le=1)


class Haystack(Settings):
    task: Task = "s-rt"
    source: FilePath | None = None  # a document or a folder of them
    online: OnlineSource | None = None  # with neither, the text is generated
    language: Literal["en", "zh"] | None = None  # without it, that of the source
    padding: Literal["repeat", "generated"] | None = None  # for a source that is too short
    context_lengths: tuple[Annotated[int, Field(ge=1, le=limits.HAYSTACK_TOKENS)], ...] = Field(
        default=(1000, 4000, 16000), min_length=1
    )
    depth_percents: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(
        default=(0, 0.25, 0.5, 0.75, 1), min_length=1
    )
    num_needles: Annotated[tuple[Count, ...], BeforeValidator(listed)] = ()  # else the task's own
    depth_distribution: Placement | None = None  # else the task's own
    trials_per_cell: int = Field(default=1, ge=1, le=100)  # each trial hides other facts
    find_limit: bool = False  # ask only the cells that help to find the reliable reading length
    needles: tuple[OwnNeedle, ...] = ()  # in place of invented ones
    value_range: tuple[int, int] | None = None
    reasoning_type: Literal["sum", "mean", "max", "min", "chain"] | None = None  # else they vary
    atc_structure: Literal["chain", "tree", "dag"] = "chain"
    atc_hop_depth: int = Field(default=3, ge=2, le=20)
    scoring: Scoring = Scoring()
