"""A frozen plan, and what has come of it so far."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from itertools import product
from typing import NamedTuple

from msgspec import Struct, structs

from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.reviews import Review
from elbench_desktop.core.rubrics import Rubric


class Attempt(NamedTuple):
    """One model's go at one item."""

    position: int  # in Plan.items
    model_id: str
    trial: int  # from 1


@dataclass(frozen=True)
class Plan:
    experiment: Experiment
    parts: dict[str, Part]
    items: tuple[Item, ...] = field(repr=False)  # in the seeded order in which they run
    rubrics: dict[str, Rubric] = field(default_factory=dict, repr=False)
    notes: tuple[str, ...] = ()
    reply_notes: tuple[str, ...] = ()  # about files of replies, as they were last read
    rooms: dict[str, int] = field(default_factory=dict)  # output limits raised for a retry
    to_the_end: bool = False  # the user chose to go on, however clear the result
    documents: dict[str, str] = field(default_factory=dict, repr=False)  # loaded only to run

    @property
    def all_notes(self) -> tuple[str, ...]:
        return *self.notes, *self.reply_notes

    @property
    def attempt_count(self) -> int:
        asked = (self.pasteable if spec.pasted else self.items for spec in self.experiment.models)
        return sum(map(len, asked)) * self.experiment.trials

    @cached_property
    def pasteable(self) -> tuple[Item, ...]:
        """What a product with no API is asked. Where there is one, these items come first."""
        return tuple(item for item in self.items if item.solver.kind == "question")

    def attempts(self, positions: Iterable[int]) -> Iterator[Attempt]:
        model_ids = [model.id for model in self.experiment.models]
        trials = range(1, self.experiment.trials + 1)
        every = map(Attempt._make, product(positions, model_ids, trials))
        if not (products := {spec.id for spec in self.experiment.products}):
            return every
        end = len(self.pasteable)
        return (one for one in every if one.position < end or one.model_id not in products)


# gc=False: these come by the 100,000 and form no cycles, and a search for cycles stalls the window.
class Usage(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """What the tested model took to give one answer."""

    cost_usd: float | None = None  # None when its price is unknown
    latency_ms: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    retries: int = 0
    served_by: str = ""
    replied_at: float = 0  # of its last call; a reused reply keeps its own
    reused: bool = False  # from another run, wholly or in part, with its original cost and time
    saved_usd: float = 0  # the part of the cost that was therefore not paid
    pasted: bool = False  # collected by hand, so none of this was measured


class Outcome(Struct, frozen=True, gc=False):
    grade: Grade
    usage: Usage
    timestamp: float  # seconds since 1970

    @property
    def settled(self) -> bool:
        """Going on with the run could not change it."""
        return self.grade.status not in (Status.FAILED, Status.UNGRADED)


class RunState(StrEnum):
    RUNNING = "running"
    PAUSED = "paused"  # by the user, by a problem or by a crash; it can go on
    CANCELLED = "cancelled"
    FINISHED = "finished"

    @property
    def label(self) -> str:
        return {
            RunState.RUNNING: tr("running"),
            RunState.PAUSED: tr("paused"),
            RunState.CANCELLED: tr("stopped"),
            RunState.FINISHED: tr("finished"),
        }[self]


class RunInfo(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    created: float  # seconds since 1970
    state: RunState
    problem: str = ""  # why it paused, in plain words
    out_of_budget: bool = False  # that is why it paused
    stopped_early: bool = False  # it finished with questions left, since the result was clear
    model_ids: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    deleted: float | None = None  # when, if it is waiting to be removed for good
    done: int = 0
    total: int = 0
    cost_usd: float | None = None  # every role's calls; None when a price is unknown

    @property
    def status(self) -> str:
        """As data files spell it."""
        return "stopped_early" if self.stopped_early else self.state.value

    @property
    def started(self) -> str:
        """In local time, to the minute."""
        return f"{datetime.fromtimestamp(self.created):%Y-%m-%d %H:%M}"


@dataclass(frozen=True)
class Results:
    """A snapshot, safe to hand to another thread. An attempt not yet made has no outcome."""

    info: RunInfo
    plan: Plan
    outcomes: dict[Attempt, Outcome] = field(repr=False)  # with the teacher's overrides
    reviews: dict[Attempt, Review] = field(default_factory=dict, repr=False)

    def reviewed(self, reviews: Mapping[Attempt, Review]) -> "Results":
        """With these reviews in place of its own, each over its answer's present mark."""
        bare = self.unreviewed
        kept = {
            attempt: structs.replace(review, original=bare.outcomes[attempt].grade)
            for attempt, review in reviews.items()
            if attempt in bare.outcomes
        }
        return bare._graded({a: r.grade for a, r in kept.items() if r.override}, kept)

    @property
    def unreviewed(self) -> "Results":
        """As the judges and the keys marked it."""
        return self._graded({a: r.original for a, r in self.reviews.items() if r.override}, {})

    def disagrees(self, attempt: Attempt) -> bool:
        """Whether the judge and the teacher disagree."""
        return attempt in self.reviews and self.reviews[attempt].disagrees

    def _graded(self, grades: dict[Attempt, Grade], reviews: dict[Attempt, Review]) -> "Results":
        changed = {a: structs.replace(self.outcomes[a], grade=g) for a, g in grades.items()}
        outcomes = self.outcomes | changed if changed else self.outcomes
        return replace(self, outcomes=outcomes, reviews=reviews)


class Progress(Struct, frozen=True, kw_only=True):
    done: int
    total: int
    cost_usd: float | None
    seconds_left: float | None
    problems: tuple[str, ...] = ()  # what is going wrong right now, in plain words
