"""Ancestral trace: follow a line of mothers through shuffled relations.

The line goes on past both the person asked about and the answer, and there are decoy lines,
so the answer is not simply a name that occurs once.
"""

from itertools import pairwise

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial

_DECOY_LINES = 2
_LONGEST_DECOY = 6  # people
_BRANCHES = 2
_MOTHER = {"en": "{} is the mother of {}.", "zh": "{}是{}的母亲。"}
_FATHER = {"en": "{} is the father of {}.", "zh": "{}是{}的父亲。"}
_QUESTION = {
    "en": "Going from mother to mother, who is {hops} generations above {name}? "
    "A person's own mother is 1 generation above. Give only the name.",
    "zh": "沿着母亲一系往上数，比{name}高{hops}代的人是谁？本人的母亲算高1代。只回答名字。",
}


def _puzzles(trial: Trial) -> list[Puzzle]:
    invent, hops = trial.invent, trial.settings.atc_hop_depth
    structure = trial.settings.atc_structure
    line = [invent.name() for _ in range(hops + 3)]  # the eldest first
    decoy_lines = [
        [invent.name() for _ in range(min(len(line), _LONGEST_DECOY))] for _ in range(_DECOY_LINES)
    ]
    answer, asked = line[1], line[-2]
    mothers = [pair for people in (line, *decoy_lines) for pair in pairwise(people)]
    fathers = []
    if structure != "chain":
        mothers += [(mother, invent.name()) for mother in invent.random.sample(line, _BRANCHES)]
    if structure == "dag":  # people with two parents join the lines together
        children = invent.random.sample(line[2:-1], _DECOY_LINES)
        for child, family in zip(children, decoy_lines, strict=True):
            father = invent.name()
            fathers.append((father, child))
            mothers.append((invent.random.choice(family), father))
    needles = [_MOTHER[trial.language].format(*pair) for pair in mothers]
    needles += [_FATHER[trial.language].format(*pair) for pair in fathers]
    invent.random.shuffle(needles)
    return [
        Puzzle(
            needles=needles,
            question=_QUESTION[trial.language].format(hops=hops, name=asked),
            match="word",
            answers=[answer],
            decoys=sorted({name for pair in mothers for name in pair} - {answer, asked}),
            metadata={"atc_structure": structure, "atc_hop_depth": hops},
        )
    ]


TASK = Task(
    title=lambda: tr("Tracing a family line"),
    puzzles=_puzzles,
    usual_needles=1,  # one family, whose size the hops decide
    fewest_needles=1,
    most_needles=1,
    placement="centered",
)
