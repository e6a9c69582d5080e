"""What a choice test gives to someone who does not read the questions."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct

from elbench_desktop.core.items import Item, Part
from elbench_desktop.stats.published import published_file


class Guesses(Struct, frozen=True, kw_only=True):
    questions: int  # the part's choice questions in this run
    random: float
    letter: str  # the one that is right most often
    commonest_letter: float
    longest_option: float  # the first of them, where several are equally long
    longest_beats_published: bool


class _Choice(NamedTuple):
    options: Sequence[str]
    key: frozenset[str]
    several: bool


def guesses(part: Part, items: Sequence[Item]) -> Guesses | None:
    """Out of 100, marked as the part is. None when none of `items` offers options."""
    choices = [choice for item in items if (choice := _choice(item))]
    if not choices:
        return None
    partly_right = 0.5 if part.measure == "score" else 0.0

    def picking(letter: str, choice: _Choice) -> float:
        if letter not in choice.key:
            return 0
        return 1 if len(choice.key) == 1 else partly_right

    letter = Counter(sorted(one for choice in choices for one in choice.key)).most_common(1)[0][0]
    longest = 100 * fmean(picking(_longest(choice), choice) for choice in choices)
    reference = published_file(part)
    return Guesses(
        questions=len(choices),
        random=100 * fmean(_at_random(choice, partly_right) for choice in choices),
        letter=letter,
        commonest_letter=100 * fmean(picking(letter, choice) for choice in choices),
        longest_option=longest,
        longest_beats_published=reference is not None and round(longest, 2) > max(reference.scores),
    )


def _choice(item: Item) -> _Choice | None:
    if item.grader.kind not in ("choice", "multi_choice"):
        return None
    options = item.grader.params.get("options", ())
    key = frozenset(filter(str.isalpha, item.reference.upper()))
    return _Choice(options, key, item.grader.kind == "multi_choice") if options and key else None


def _longest(choice: _Choice) -> str:
    lengths = [len(option) for option in choice.options]
    return ascii_uppercase[lengths.index(max(lengths))]


def _at_random(choice: _Choice, partly_right: float) -> float:
    """In a select-all question, every non-empty set of options is equally likely."""
    if not choice.several:
        return 1 / len(choice.options)
    proper_subsets = (1 << len(choice.key)) - 2
    return (1 + partly_right * proper_subsets) / ((1 << len(choice.options)) - 1)
