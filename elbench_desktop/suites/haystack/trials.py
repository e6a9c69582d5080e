"""The puzzles of a test: for each number of needles, those of each trial."""

from collections.abc import Iterator, Sequence

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import seeded
from elbench_desktop.suites.haystack.needles import Inventor
from elbench_desktop.suites.haystack.puzzle import Puzzle, Trial
from elbench_desktop.suites.haystack.tasks.registry import TASKS

_GUESSABLE = 100  # fewer possible values than this deserve a note


def needle_counts(settings: Haystack) -> list[int]:
    usual = TASKS[settings.task].usual_needles
    return sorted({_possible(settings, count) for count in settings.num_needles or (usual,)})


def invented_trials(
    settings: Haystack, count: int, seed: int, language: str, texts: Sequence[str]
) -> list[Sequence[Puzzle]]:
    """Nothing here depends on a length, a depth or a model."""
    if settings.value_range and settings.value_range[0] > settings.value_range[1]:
        raise InputError(tr("value_range: give the smaller number first."))

    def puzzles(number: int) -> Sequence[Puzzle]:
        random = seeded("needles", seed, settings.task, count, number)
        invent = Inventor(random, language, texts, settings.value_range)
        return TASKS[settings.task].puzzles(Trial(number, count, settings, seed, invent))

    return [puzzles(number) for number in range(1, settings.trials_per_cell + 1)]


def invented_notes(settings: Haystack) -> Iterator[str]:
    task = TASKS[settings.task]
    for count in dict.fromkeys(settings.num_needles):
        if count != _possible(settings, count):
            yield tr(
                "“{task}” cannot be done with the number of facts set to {count}, so the "
                "nearest number that works was used.",
                task=task.title(),
                count=count,
            )
    if settings.value_range and settings.value_range[1] - settings.value_range[0] < _GUESSABLE - 1:
        yield tr("The hidden numbers come from a narrow range, so a lucky guess is possible.")


def _possible(settings: Haystack, count: int) -> int:
    task = TASKS[settings.task]
    return min(max(count, task.fewest_needles), task.most_needles)
