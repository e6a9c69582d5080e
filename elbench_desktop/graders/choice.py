"""Single choice and select-all questions."""

from msgspec.structs import replace

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.graders.choice_reading import read_letters
from elbench_desktop.graders.verdicts import marked, unanswered


def mark_choice(item: Item, reply: str) -> Grade:
    """The exact set scores 1. In a select-all question, some of it and nothing else scores 0.5."""
    several = item.grader.kind == "multi_choice"
    letters = read_letters(reply, item.grader.params.get("options", ()), several)
    if not letters:
        return unanswered()
    picked, key = set(letters), set(filter(str.isalpha, item.reference.upper()))
    grade = marked(picked == key, letters)
    if several and picked < key:
        return replace(grade, score=0.5, reason=tr("Some right options were left out."))
    return grade
