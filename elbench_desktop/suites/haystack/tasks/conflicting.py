"""Conflicting: the text gives two values for one thing. Either is right; the choice is kept."""

from dataclasses import replace

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial

_OR = {"en": " or ", "zh": " 或 "}  # in the text's language, since a judge may read the key


def _puzzles(trial: Trial) -> list[Puzzle]:
    first = trial.invent.fact()
    last = replace(first, value=str(trial.invent.number()))
    return [
        Puzzle(
            needles=[first.text, last.text],
            question=first.question,
            match="either",
            answers=[first.value, last.value],
            reference=_OR[trial.language].join((first.value, last.value)),
        )
    ]


TASK = Task(
    title=lambda: tr("Facts that disagree"),
    puzzles=_puzzles,
    usual_needles=2,
    most_needles=2,
    placement="centered",
)
