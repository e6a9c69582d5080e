"""Aiken: a question on one line, an option on each of the next, then `ANSWER: B`.

Text that is less regular than that is read as typed questions.
"""

import re
from collections.abc import Iterator
from string import ascii_uppercase as LETTERS

from elbench_desktop.core.files import decode
from elbench_desktop.core.inventory import Hints
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.typed.drafts import Draft, finished
from elbench_desktop.suites.questions.formats.typed.lines import NUMBER, Line
from elbench_desktop.suites.questions.formats.typed.numbered import read_lines

_QUESTION = re.compile(r"\s*+(.++)\s*+((?:[A-Z][.)] .++\s*+){2,26})ANSWER: *([A-Z]) *$", re.M)


def read(data: bytes, name: str, hints: Hints) -> Iterator[Found]:
    text = decode(data, name, hints.encoding)
    if drafts := _drafts(text):
        return finished(drafts)
    return read_lines(Line(line, number) for number, line in enumerate(text.split("\n"), start=1))


def _drafts(text: str) -> list[Draft]:
    """Empty unless all of the text is Aiken."""
    drafts, at, line, counted = [], 0, 1, 0
    while (found := _QUESTION.match(text, at)) and not NUMBER.match(found[1]):
        options = [option.strip() for option in found[2].split("\n") if option.strip()]
        if "".join(option[0] for option in options) != LETTERS[: len(options)]:
            return []
        line += text.count("\n", counted, found.start(1))
        lettered = {option[0]: Line(option[2:].strip(), line) for option in options}
        drafts.append(Draft(Line("", line), stem=[found[1]], options=lettered, answer=[found[3]]))
        at, counted = found.end(), found.start(1)
    return [] if text[at:].strip() else drafts
