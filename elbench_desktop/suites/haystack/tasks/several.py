"""Multi retrieval: every fact is asked for by name, in an order of the question's own."""

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial

_QUESTION = {
    "en": "Give these numbers in this order, separated by semicolons, and nothing else: the {}.",
    "zh": "请按以下顺序写出各个编号，用分号隔开，只回答数字：{}。",
}
_BETWEEN = {"en": "; the ", "zh": "；"}


def _puzzles(trial: Trial) -> list[Puzzle]:
    facts = [trial.invent.fact() for _ in range(trial.needle_count)]
    asked = facts.copy()
    while asked == facts:  # copying the numbers out as they come must not do
        trial.invent.random.shuffle(asked)
    topics = _BETWEEN[trial.language].join(fact.topic for fact in asked)
    return [
        Puzzle(
            needles=[fact.text for fact in facts],
            question=_QUESTION[trial.language].format(topics),
            match="numbers",
            answers=[fact.value for fact in asked],
        )
    ]


TASK = Task(
    title=lambda: tr("Finding several facts"),
    puzzles=_puzzles,
    usual_needles=3,
    placement="centered",
)
