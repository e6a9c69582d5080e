"""Single choice and select-all questions."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.graders.choice.reading import read_letters
from elbench_desktop.graders.verdicts import marked, unanswered


def mark_choice(item: Item, reply: str) -> Grade:
    """The exact set scores 1. In a select-all question, some of it and nothing else scores 0.5."""
    several = item.grader.kind == "multi_choice"
    options = item.grader.params.get("options", ())
    letters = read_letters(reply, options, several)
    if not letters:
        return unanswered()
    picked = _meant(letters, options)
    key = _meant(filter(str.isalpha, item.reference.upper()), options)
    grade = marked(picked == key, letters)
    if several and picked < key:
        return replace(grade, score=0.5, reason=tr("Some right options were left out."))
    return grade


def _meant(letters: Iterable[str], options: Sequence[str]) -> set[str | tuple[str]]:
    """Options with the same text are one answer, whichever of their letters is given."""
    texts = dict(zip(ascii_uppercase, map(str.strip, options), strict=False))
    return {texts.get(letter) or (letter,) for letter in letters}
