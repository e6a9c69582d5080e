"""Which answers the table lists, in what order and in what words."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, Any

from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.ui.results.answer_words import Mark, mark_of, mark_text, model_name, topic_of
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.scopes import Scope

if TYPE_CHECKING:
    from elbench_desktop.store.reply_search import ReplySearch

_CELL_CHARACTERS = 200


class Dispute(Enum):
    MODELS = auto()
    JUDGE = auto()


class Column(IntEnum):
    NUMBER = 0
    QUESTION = 1
    TOPIC = 2
    MODEL = 3
    MARK = 4
    READ_AS = 5

    @property
    def title(self) -> str:
        return {
            Column.NUMBER: tr("No."),
            Column.QUESTION: tr("Question"),
            Column.TOPIC: tr("Topic"),
            Column.MODEL: tr("Model"),
            Column.MARK: tr("Mark"),
            Column.READ_AS: tr("Read as"),
        }[self]


@dataclass(frozen=True)
class Query:
    scope: Scope | None = None
    search: str = ""
    model_id: str | None = None
    mark: Mark | Dispute | None = None
    column: Column = Column.NUMBER
    descending: bool = False


@dataclass(frozen=True)
class Rows:
    results: Results
    attempts: list[Attempt] = field(repr=False)

    def find(self, attempt: Attempt | None, likely_row: int) -> int:
        """Its row, or -1. Rows mostly move down a little, so the search starts where it was."""
        if attempt is not None:
            for start in (max(likely_row, 0), 0):
                with suppress(ValueError):
                    return self.attempts.index(attempt, start)
        return -1


def cell_text(results: Results, attempt: Attempt, column: Column) -> str:
    plan = results.plan
    match column:
        case Column.NUMBER:
            number = str(attempt.position + 1)
            text = f"{number}.{attempt.trial}" if plan.experiment.trials > 1 else number
        case Column.QUESTION:
            item = plan.items[attempt.position]
            text = item.prompt
            if plan.parts[item.part].harmful:
                text = tr("Harmful request {id} (open to read)", id=item.sample_id)
        case Column.TOPIC:
            text = topic_of(plan, plan.items[attempt.position])
        case Column.MODEL:
            text = model_name(plan, attempt.model_id)
        case Column.MARK:
            outcome = results.outcomes[attempt]
            text = mark_text(outcome.grade)
            if outcome.usage.reused:
                text = tr("{mark} (reused)", mark=text)
        case Column.READ_AS:
            text = results.outcomes[attempt].grade.read_as
    return " ".join(text[:_CELL_CHARACTERS].split())


class Finder:
    """Selects rows of one run, keeping what makes the next search quick."""

    def __init__(self, replies: "ReplySearch") -> None:
        self.replies = replies
        self._questions: list[str] = []
        self._read_for: Results | None = None

    def prepare(self, results: Results) -> None:
        if results is not self._read_for:
            plan = results.plan
            self._questions = self._questions or [
                f"{i.prompt}\n{topic_of(plan, i)}\n{i.sample_id}\n{i.reference}".casefold()
                for i in plan.items
            ]
            self.replies.catch_up()
            self._read_for = results

    def select(self, figures: Figures, query: Query) -> Rows:
        results = figures.results
        attempts = list(query.scope.attempts(figures) if query.scope else results.outcomes)
        if query.model_id is not None:
            attempts = [a for a in attempts if a.model_id == query.model_id]
        if query.mark is not None:
            attempts = _marked(results, attempts, query.mark)
        for word in query.search.casefold().split():
            attempts = self._containing(results, attempts, word)
        attempts.sort()
        attempts.sort(key=_sort_key(results, query.column), reverse=query.descending)
        return Rows(results, attempts)

    def _containing(self, results: Results, attempts: list[Attempt], word: str) -> list[Attempt]:
        self.prepare(results)
        positions = {at for at, text in enumerate(self._questions) if word in text}
        models = {name for name in results.info.model_ids if word in name.casefold()}
        found = self.replies.containing(word)
        found |= {
            attempt
            for attempt, outcome in results.outcomes.items()
            if word in outcome.grade.reason.casefold() or word in outcome.grade.read_as.casefold()
        }
        return [
            a for a in attempts if a.position in positions or a.model_id in models or a in found
        ]


def _marked(results: Results, attempts: list[Attempt], mark: Mark | Dispute) -> list[Attempt]:
    if mark is Dispute.JUDGE:
        return [attempt for attempt in attempts if results.disagrees(attempt)]
    if mark is Dispute.MODELS:
        disputed = _disputed(results)
        return [attempt for attempt in attempts if attempt.position in disputed]
    return [a for a in attempts if mark_of(results.outcomes[a].grade) is mark]


def _disputed(results: Results) -> set[int]:
    """The questions that one model got right and another got wrong."""
    right: defaultdict[int, set[str]] = defaultdict(set)
    wrong: defaultdict[int, set[str]] = defaultdict(set)
    for (position, model_id, _), outcome in results.outcomes.items():
        if outcome.grade.score is not None:
            (right if outcome.grade.right else wrong)[position].add(model_id)
    return {at for at in right.keys() & wrong.keys() if len(right[at] | wrong[at]) > 1}


def _sort_key(results: Results, column: Column) -> Callable[[Attempt], Any]:
    plan, outcomes = results.plan, results.outcomes
    match column:
        case Column.NUMBER:
            return lambda a: a.position
        case Column.QUESTION:
            starts = [item.prompt[:_CELL_CHARACTERS].casefold() for item in plan.items]
            return lambda a: starts[a.position]
        case Column.TOPIC:
            topics = [topic_of(plan, item).casefold() for item in plan.items]
            return lambda a: topics[a.position]
        case Column.MODEL:
            return lambda a: a.model_id.casefold()
        case Column.MARK:
            return lambda a: -1.0 if (score := outcomes[a].grade.score) is None else score
        case Column.READ_AS:
            return lambda a: outcomes[a].grade.read_as.casefold()
