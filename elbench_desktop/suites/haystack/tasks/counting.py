"""Counting: how often one sentence occurs. The count varies around the number of needles."""

from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import seeded
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial

_SENTENCE = {"en": "The {} bell rang.", "zh": "{}钟响了。"}
_QUESTION = {
    "en": "How many times does the text say that the {} bell rang? Give only the number.",
    "zh": "文中有多少次写到{}钟响了？只回答数字。",
}
_LEAST_SPREAD = 3


def _puzzles(trial: Trial) -> list[Puzzle]:
    middle = trial.needle_count
    spread = max(middle // 2, _LEAST_SPREAD)
    counts = list(range(max(middle - spread, 2), middle + spread + 1))
    seeded("counts", trial.seed).shuffle(counts)  # no count comes again until all have been used
    count, name = counts[trial.number % len(counts)], trial.invent.name()
    return [
        Puzzle(
            needles=[_SENTENCE[trial.language].format(name)] * count,
            question=_QUESTION[trial.language].format(name),
            match="number",
            answers=[str(count)],
        )
    ]


TASK = Task(
    title=lambda: tr("Counting mentions"), puzzles=_puzzles, usual_needles=8, placement="centered"
)
