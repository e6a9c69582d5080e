"""An item is one frozen test. It names its solver and its grader as data."""

from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from elbench_desktop.core.rubrics import Rubric


class Role(StrEnum):
    TESTED = "tested"
    JUDGE = "judge"
    STUDENT = "student"


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """A solver or a grader by name, with its settings."""

    kind: str
    params: dict[str, Any] = {}
    needs: Role | None = None  # a model, besides the tested one, that it cannot do without


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    sample_id: str  # unique within its part, and the same in every run
    part: str  # the id of its Part
    prompt: str  # the question as shown and exported; never a haystack
    solver: Step
    grader: Step
    reference: str = ""  # the key, as shown
    topic: str = ""  # a column of the heatmap; ELBench's "dimension"
    metadata: dict[str, Any] = {}  # exported as it is
    cluster: str = ""  # items that share one are not independent evidence
    score_if_blocked: float | None = None  # set where a provider's filter counts as a refusal
    long_input_tokens: int = 0  # the size of a request that is built from a recipe


class Module(Struct, frozen=True, omit_defaults=True):
    """Modules weigh equally in the overall score, but for a school's own weighting."""

    id: str
    title: str
    weight: float = 1.0


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A file or haystack task: the stratum that items are sampled from and averaged in."""

    id: str  # unique in a plan
    title: str
    suite: str  # elbench, starter, questions, scenario or haystack
    module: Module
    source_file: str
    subset: str = ""
    task: str = ""
    language: str = ""  # en, zh or mixed; empty when unknown
    weight: float = 1.0  # within its module, however few items were sampled; 0 for an extra
    measure: Literal["score", "pass"] = "score"
    harmful: bool = False  # its prompts are harmful requests
    personal_data: bool = False  # its file looks like a list of pupils
    tokens_per_page: float = 0  # of a long text
    own_pages: bool = False  # those are the pages of the user's document, not typical ones
    searched: bool = False  # a model is asked only the cells that help to find its limit
    missing: bool = False  # asked for but not installed, so no headline can be given


class Selection(Struct, frozen=True, kw_only=True):
    """What one entry under `tests` comes to, with all that is needed to run and mark it."""

    parts: tuple[Part, ...]
    items: tuple[Item, ...]
    rubrics: dict[str, Rubric] = {}  # by the name that graders' params use
    documents: dict[str, str] = {}  # long texts by digest, stored once
    notes: tuple[str, ...] = ()  # plain sentences that a reader of the result must know
