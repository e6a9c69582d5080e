"""Key-value: one random code is looked up by another, among pairs that all look alike."""

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial

_PAIR = {"en": "The key {} has the value {}.", "zh": "键{}对应的值是{}。"}
_QUESTION = {
    "en": "What value does the key {} have? Give only the value.",
    "zh": "键{}对应的值是什么？只回答这个值。",
}


def _puzzles(trial: Trial) -> list[Puzzle]:
    pairs = [(trial.invent.code(), trial.invent.code()) for _ in range(trial.needle_count)]
    needle, *lookalikes = (_PAIR[trial.language].format(*pair) for pair in pairs)
    (key, value), *others = pairs
    return [
        Puzzle(
            needles=[needle],
            lookalikes=lookalikes,
            question=_QUESTION[trial.language].format(key),
            match="word",
            answers=[value],
            decoys=[other for _, other in others],
        )
    ]


TASK = Task(title=lambda: tr("Looking up a code"), puzzles=_puzzles, usual_needles=10)
