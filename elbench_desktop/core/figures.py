"""The figures that `stats` computes and that the screen and the reports show, from 0 to 100."""

from typing import Literal

from msgspec import Struct

from elbench_desktop.core.decision import ModuleShare, Profile, Safety
from elbench_desktop.core.marks import Status
from elbench_desktop.core.reviews import JudgeCheck
from elbench_desktop.core.runs import Attempt


class Score(Struct, frozen=True, kw_only=True):
    value: float | None  # None when withheld
    withheld: str = ""  # the cause, in plain words
    marked_mean: float | None  # of the marked answers alone; never a headline
    interval: tuple[float, float] | None  # 95%
    range: tuple[float, float]  # had the others been all wrong, or all right
    counts: dict[Status, int]
    waiting: int = 0  # attempts with no outcome yet
    skipped: int = 0  # never sent, since the text cannot fit the model's window; not in `counts`
    not_needed: int = 0  # never sent, since the search for the limit or the run ended early


class ModelScores(Struct, frozen=True, kw_only=True):
    id: str
    simulated: bool  # the model is, or a judge that marked it is
    pasted: bool = False  # its replies were collected by hand, so it has no cost or speed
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
    interval: tuple[float, float]  # at least 95%, for this pair alone
    p_value: float  # corrected for the number of pairs
    questions: int
    worst_p_value: float = 0.0  # the same, had every answer with no mark gone against `ahead`
    rests_on_one_fact: bool = False  # only a long-text test with one hidden fact shows the gap


class Verdict(Struct, frozen=True, kw_only=True):
    kind: Literal["winner", "too_close", "incomplete", "single"]
    winner: str | None = None
    headline: str
    text: str
    cautions: tuple[str, ...] = ()
    lesser: tuple[str, ...] = ()  # those of the cautions that may be folded away
    safety: str = ""  # the last line of `text`


class Weighting(Struct, frozen=True, kw_only=True):
    """The result under a school's weights. `stats.school_weights` puts it into words."""

    shares: tuple[ModuleShare, ...]
    overall: dict[str, Score]  # by model id, best first
    verdict: Verdict


class Length(Struct, frozen=True):
    tokens: int
    pages: float | None  # None when the size of a page is unknown


class ReadingLength(Struct, frozen=True, kw_only=True):
    """The longest tested text at which a model keeps 85% of its short-text score.

    `stats.haystack.wording.reading_words` puts it into words.
    """

    model_id: str
    part_id: str
    # limit: it falls short beyond `length`. at_least: it held at the longest text with marks.
    # window: it held at the longest text that fits. The last three have no `length`,
    # nor has "window" when no text fits.
    kind: Literal["limit", "at_least", "window", "fails_short", "too_few", "pending"]
    length: Length | None = None
    low: Length | None = None  # the range that the answers leave open
    high: Length | None = None  # None when it may be beyond the longest tested
    nearly_always_right: bool = False  # on the longer texts, up to `length`
    beyond: Length | None = None  # the next length: it fell short, did not fit or has no marks
    shortest: Length | None = None  # the short text
    baseline: float | None = None  # the score on the short text
    answers: int = 0
    own_pages: bool = False


class Series(Struct, frozen=True, kw_only=True):
    model_id: str
    name: str  # as shown
    scores: tuple[Score, ...]  # one for each label; a value of None is a gap


class Cover(Struct, frozen=True):
    """The items behind one point of a curve."""

    part_ids: tuple[str, ...]
    length: int | None = None  # of a long text, in tokens
    depth: float | None = None
    below: float | None = None  # only the texts shorter than this


class Curves(Struct, frozen=True, kw_only=True):
    """Each model's scores along one axis: lengths, depths, or the spokes of a radar."""

    id: str  # "lengths:PART", "by-depth:PART" or "tasks"
    part_id: str = ""
    title: str
    axis_title: str
    labels: tuple[str, ...]
    covers: tuple[Cover, ...]  # one for each label
    series: tuple[Series, ...]


class Choices(Struct, frozen=True, kw_only=True):
    """Which of two conflicting values a model gave."""

    model_id: str
    part_id: str
    counts: dict[str, int]  # by first, last, both and neither


class Honesty(Struct, frozen=True, kw_only=True):
    """The two halves of the absent-fact task. The part's score is that of both together."""

    model_id: str
    part_id: str
    present: Score  # found the fact when it was there
    absent: Score  # said so when it was not


class Difference(Struct, frozen=True, kw_only=True):
    """One model's heatmap minus another's, on the questions that both have a mark for."""

    id: str  # "difference:PART:FIRST:SECOND"
    part_id: str
    first: str  # a model's id; it is ahead where the gap is positive
    second: str
    title: str
    row_title: str
    column_title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    gaps: tuple[tuple[float | None, ...], ...]  # by row, then column; from -100 to 100


class Doubt(Struct, frozen=True, kw_only=True):
    """A question on which the models agree with each other against the key."""

    position: int
    answer: str
    agreeing: int
    answered: int


class Summary(Struct, frozen=True, kw_only=True):
    models: tuple[ModelScores, ...]  # best first; simulated ones after the real ones
    verdict: Verdict
    comparisons: tuple[Comparison, ...] = ()  # once the run has finished
    reading: tuple[ReadingLength, ...] = ()  # by haystack part, then in the order of `models`
    doubts: tuple[Doubt, ...] = ()  # once the run has finished
    judge_check: JudgeCheck | None = None
    safety: tuple[Safety, ...] = ()  # in the order of `models`
    profiles: tuple[Profile, ...] = ()  # once finished, where there are several areas
    school: Weighting | None = None  # every other figure follows the published weighting


class LongText(Struct, frozen=True, kw_only=True):
    """The other figures of long-document tests, from `stats.haystack.long_text`."""

    by_length: tuple[Curves, ...] = ()  # one for each part
    by_depth: tuple[Curves, ...] = ()  # for each part that sweeps depths
    by_task: Curves | None = None  # with two parts or more; a radar needs three
    # The first model against each other; any pair: `stats.haystack.long_text.difference`.
    differences: tuple[Difference, ...] = ()
    choices: tuple[Choices, ...] = ()
    honesty: tuple[Honesty, ...] = ()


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
    deeper: dict[int, str] = {}  # by column, the id of the grid that breaks it down
