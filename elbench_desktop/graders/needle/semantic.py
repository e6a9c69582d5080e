"""Marking an answer in words by how close its meaning is to the key's."""

import asyncio
import re
from pathlib import Path

from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.graders.needle.reading import without_markup
from elbench_desktop.graders.needle.rules import Key
from elbench_desktop.graders.needle.sentence_model import (
    ENGLISH,
    MULTILINGUAL,
    Published,
    SentenceModel,
    fetch_model,
)
from elbench_desktop.graders.needle.values import numbers
from elbench_desktop.graders.replies import sentences
from elbench_desktop.graders.short_text import stated_answer
from elbench_desktop.graders.verdicts import marked, ungraded

_MOST_SENTENCES = 12
_NEGATION = re.compile(r"\b(?:not|no|never|cannot)\b|n't|不[是会能在]|没有|并非", re.I)


class Semantic:
    """Each model is fetched once. So is a failure remembered, or every answer would wait for it."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._fetching = asyncio.Lock()
        self._models: dict[Published, SentenceModel | str] = {}

    async def mark(self, item: Item, key: Key, reply: str, by_rule: Grade) -> Grade:
        # By the question and never the reply, so that all tested models are measured alike.
        letters = filter(str.isalpha, item.prompt + "".join(key.answers))
        published = ENGLISH if all(map(str.isascii, letters)) else MULTILINGUAL
        model = await self._model(published)
        if isinstance(model, str):
            reason = tr(
                "The model that compares meanings is not available. {cause} "
                "The answer is saved and can be marked again.",
                cause=model,
            )
            return ungraded(reason)
        grade = await asyncio.to_thread(_compare, model, key, reply, by_rule)
        return replace(grade, details=grade.details | {"sentence_model": published.name})

    async def _model(self, published: Published) -> SentenceModel | str:
        async with self._fetching:
            if published not in self._models:
                try:
                    self._models[published] = await fetch_model(published, self._home)
                except InputError as error:
                    self._models[published] = str(error)
        return self._models[published]


def _compare(model: SentenceModel, key: Key, reply: str, by_rule: Grade) -> Grade:
    text = without_markup(reply)
    stated = stated_answer(text)
    parts = [stated] if stated else [text, *sentences(text)[-_MOST_SENTENCES:]]
    similarity, closest = model.closest(key.answers, list(dict.fromkeys(parts)))
    details = {"similarity": round(similarity, 3)}
    if by_rule.passed:
        return replace(by_rule, details=details)
    reason = tr(
        "Its likeness to the key is {similarity}, and {threshold} is needed.",
        similarity=f"{similarity:.2f}",
        threshold=f"{key.threshold:.2f}",
    )
    right = similarity >= key.threshold
    if right and not any(_agrees(answer, closest) for answer in key.answers):
        right, reason = False, tr("The reply is like the key, but a number or a “not” differs.")
    return replace(marked(right, closest), reason=reason, details=details)


def _agrees(answer: str, text: str) -> bool:
    """On the two things that a sentence model barely notices."""
    wanted, given = ({at.text for at in numbers(side, ())} for side in (answer, text))
    return wanted <= given and bool(_NEGATION.search(answer)) == bool(_NEGATION.search(text))
