"""Distractor: one fact among near misses, which differ in the name, the place or the attribute."""

from itertools import product

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.needles import ATTRIBUTES, PLACES, Fact
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial
from elbench_desktop.suites.haystack.tasks.single import one_among

_SIMILAR_NAMES = 3


def _puzzles(trial: Trial) -> list[Puzzle]:
    invent, language = trial.invent, trial.language
    fact = invent.fact()
    start = fact.name[: len(fact.name) // 2 + 1]
    names = [fact.name, *(invent.name(start) for _ in range(_SIMILAR_NAMES))]
    asked = (fact.name, fact.place, fact.attribute)
    topics = list(product(names, PLACES[language], ATTRIBUTES[language]))
    invent.random.shuffle(topics)
    topics.sort(key=lambda topic: len(set(topic) - set(asked)))  # the asked one, then the nearest
    misses = [Fact(language, *t, str(invent.number())) for t in topics[1 : trial.needle_count]]
    return [one_among(fact, misses)]


TASK = Task(
    title=lambda: tr("Telling similar facts apart"),
    puzzles=_puzzles,
    usual_needles=5,
    most_needles=100,
)
