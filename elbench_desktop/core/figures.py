"""The figures that `stats` computes and that the screen and the reports show, from 0 to 100."""

from typing import Literal

from msgspec import Struct

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Attempt


class Score(Struct, frozen=True, kw_only=True):
    value: float | None  # None when withheld
    withheld: str = ""  # the cause, in plain words
    marked_mean: float | None  # of the marked answers alone; never a headline
    interval: tuple[float, float] | None  # 95%
    range: tuple[float, float]  # had the others been all wrong, or all right
    counts: dict[Status, int]
    waiting: int = 0  # attempts with no outcome yet


class ModelScores(Struct, frozen=True, kw_only=True):
    id: str
    simulated: bool  # the model is, or a judge that marked it is
    league: int = 0  # ranked only within it: 0 real, 1 marked by a simulated judge, 2 simulated
    overall: Score
    modules: dict[str, Score]  # by Module.id
    parts: dict[str, Score]  # by Part.id
    cost_usd: float | None
    median_latency_ms: float | None


class Comparison(Struct, frozen=True, kw_only=True):
    """Two models on the questions that both have a mark for."""

    ahead: str
    behind: str
    gap: float  # in points; never negative
    interval: tuple[float, float]  # 95%, for this pair alone
    p_value: float  # corrected for the number of pairs
    questions: int
    rests_on_one_fact: bool = False  # only a long-text test with one hidden fact shows the gap


class Verdict(Struct, frozen=True, kw_only=True):
    kind: Literal["winner", "too_close", "incomplete", "single"]
    winner: str | None = None
    headline: str
    text: str
    cautions: tuple[str, ...] = ()


class Summary(Struct, frozen=True, kw_only=True):
    models: tuple[ModelScores, ...]  # best first; simulated ones after the real ones
    verdict: Verdict
    comparisons: tuple[Comparison, ...] = ()  # once the run has finished


class Cell(Struct, frozen=True, kw_only=True):
    score: Score
    attempts: tuple[Attempt, ...]  # the answers behind it, so far


class Grid(Struct, frozen=True, kw_only=True):
    """A heatmap: models by topics, or one model's depths by lengths."""

    id: str
    title: str
    row_title: str
    column_title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: dict[tuple[int, int], Cell]  # by row and column; absent where nothing is planned
