"""Sending a haystack. The transcript keeps the question, the needles' places and a hash."""

import asyncio
import hashlib
from collections.abc import Mapping

import msgspec

from elbench_desktop.core.calls import Ask, Message
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.suites.haystack.recipe import Recipe

_EXCERPT_CHARS = 300
_HASHED_CHARS = 100_000
_QUICK_CHARS = 100_000  # a thread would cost more than the work


class HaystackSolver:
    def __init__(self, documents: Mapping[str, str]) -> None:
        self._documents = documents

    async def __call__(self, item: Item, ask: Ask) -> Transcript:
        recipe = msgspec.convert(item.solver.params, Recipe)
        document = self._documents[recipe.document]
        if recipe.end < _QUICK_CHARS:
            prompt, sha256 = _prepare(recipe, document)
        else:
            prompt, sha256 = await asyncio.to_thread(_prepare, recipe, document)
        reply = await ask(Role.TESTED, [Message("user", prompt)])
        return Transcript(
            turns=(Turn("user", item.prompt), Turn("tested", reply.text, reply.reasoning)),
            finish=reply.finish,
            problem=reply.problem,
            facts={"prompt_sha256": sha256, "excerpts": recipe.excerpts(document, _EXCERPT_CHARS)},
        )


def _prepare(recipe: Recipe, document: str) -> tuple[str, str]:
    prompt = recipe.prompt(document)
    sha256 = hashlib.sha256()
    for start in range(0, len(prompt), _HASHED_CHARS):  # no second copy of a huge prompt
        sha256.update(prompt[start : start + _HASHED_CHARS].encode())
    return prompt, sha256.hexdigest()
