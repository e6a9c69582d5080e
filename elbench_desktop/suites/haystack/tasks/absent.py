"""Absent: one text is asked two questions worded alike, and it answers only one of them."""

from dataclasses import replace

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.needles import ATTRIBUTES
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial
from elbench_desktop.suites.haystack.tasks.single import one_among

_NOT_GIVEN = {"en": "The text does not say.", "zh": "文中没有提到。"}
_QUESTION = {"en": "{} If the text does not give it, reply: {}", "zh": "{}如果文中没有，请回答：{}"}


def _puzzles(trial: Trial) -> list[Puzzle]:
    language = trial.language
    fact, *others = (trial.invent.fact() for _ in range(trial.needle_count))
    unstated = [attribute for attribute in ATTRIBUTES[language] if attribute != fact.attribute]
    missing = replace(fact, attribute=trial.invent.random.choice(unstated))
    present = replace(
        one_among(fact, others),
        question=_QUESTION[language].format(fact.question, _NOT_GIVEN[language]),
        metadata={"absent": False},
    )
    absent = replace(
        present,
        question=_QUESTION[language].format(missing.question, _NOT_GIVEN[language]),
        match="absent",
        answers=[],
        decoys=[fact.value, *present.decoys],
        reference=_NOT_GIVEN[language],
        metadata={"absent": True},
    )
    return [present, absent]


TASK = Task(
    title=lambda: tr("Noticing that a fact is missing"),
    puzzles=_puzzles,
    usual_needles=3,
    fewest_needles=1,
)
