"""What a task is, and what it makes for each trial."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from elbench_desktop.core.haystack import Haystack, Match, Placement
from elbench_desktop.suites.haystack.needles import Inventor


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    needles: Sequence[str]  # the sentences to hide, in their order in the text
    lookalikes: Sequence[str] = ()  # hidden as well, around a single needle
    question: str
    match: Match
    answers: Sequence[str]
    decoys: Sequence[str] = ()  # the other candidates in the text
    reference: str = ""  # the key as shown, if that is not the list of answers
    metadata: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    number: int  # from 1
    needle_count: int
    settings: Haystack
    seed: int
    invent: Inventor

    @property
    def language(self) -> str:
        return self.invent.language


@dataclass(frozen=True, kw_only=True)
class Task:
    title: Callable[[], str]
    puzzles: Callable[[Trial], Sequence[Puzzle]]  # each is asked in every cell of the grid
    usual_needles: int
    fewest_needles: int = 2
    most_needles: int = 500
    placement: Placement = "uniform"
