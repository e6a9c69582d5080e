"""Single retrieval: one fact is asked for. Any further needles are about other things."""

from collections.abc import Sequence

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.needles import Fact
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial


def one_among(fact: Fact, others: Sequence[Fact]) -> Puzzle:
    return Puzzle(
        needles=[fact.text],
        lookalikes=[other.text for other in others],
        question=fact.question,
        match="number",
        answers=[fact.value],
        decoys=[other.value for other in others],
    )


def _puzzles(trial: Trial) -> list[Puzzle]:
    fact, *others = (trial.invent.fact() for _ in range(trial.needle_count))
    return [one_among(fact, others)]


TASK = Task(
    title=lambda: tr("Finding a hidden fact"), puzzles=_puzzles, usual_needles=1, fewest_needles=1
)
