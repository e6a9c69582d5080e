"""The user's own facts and questions, in place of invented ones."""

import re
from collections.abc import Iterator, Sequence

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import Haystack, OwnNeedle
from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.needle_check import check_question
from elbench_desktop.suites.haystack.puzzle import Puzzle


def own_trials(settings: Haystack, text: str) -> list[Sequence[Puzzle]]:
    """A trial for each needle: hidden alone or, in multi retrieval, with all the others."""
    if settings.task not in ("s-rt", "m-rt"):
        raise InputError(
            tr(
                "Your own facts can be used for finding one fact (s-rt) or several (m-rt). "
                "Choose one of those tasks, or remove your facts from this test."
            )
        )
    needles = tuple(dict.fromkeys(settings.needles))
    for needle in needles:
        _check(needle, text)
    together = dict.fromkeys(n.text for n in needles) if settings.task == "m-rt" else {}
    return [
        [
            Puzzle(
                needles=[needle.text],
                lookalikes=[other for other in together if other != needle.text],
                question=needle.question,
                match="text",
                answers=[needle.answer],
            )
        ]
        for needle in needles
    ]


def own_notes(settings: Haystack, text: str) -> Iterator[str]:
    yield tr(
        "Each of your own facts is one trial. A model that already knows an answer can give it "
        "without reading."
    )
    for needle in settings.needles:
        if _holds(text, needle.answer):
            yield tr("The answer “{answer}” is also elsewhere in the text.", answer=needle.answer)


def _check(needle: OwnNeedle, text: str) -> None:
    check_question(needle)
    if re.search(r"\s+".join(map(re.escape, needle.text.split())), text):
        raise InputError(
            tr(
                "“{fact}” is already in the text, so it cannot be hidden at a chosen depth. "
                "Use a fact that the text does not hold.",
                fact=needle.text,
            )
        )


def _holds(text: str, answer: str) -> bool:
    """As a whole word or number."""
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(answer)}(?![a-z0-9])", text, re.I))
