"""Marking the answer to a question about a long text, by the method that the user chose."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import convert
from msgspec.structs import replace

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Transcript
from elbench_desktop.core.offloading import in_thread_if
from elbench_desktop.graders.needle.judge import mark_by_judge
from elbench_desktop.graders.needle.rules import Key, mark_by_rule
from elbench_desktop.graders.needle.values import in_digits
from elbench_desktop.graders.replies import opening_and_close, without_thinking

if TYPE_CHECKING:
    from elbench_desktop.graders.needle.semantic import Semantic

_READING = 500  # characters; these rules take three times as long over each as the others do


class NeedleGrader:
    def __init__(self, home: Path) -> None:
        self._home = home

    @cached_property
    def _semantic(self) -> "Semantic":
        from elbench_desktop.graders.needle.semantic import Semantic  # it brings the HTTP libraries

        return Semantic(self._home)

    async def grade(self, item: Item, transcript: Transcript, ask: Ask) -> Grade:
        response = transcript.response
        key, reply, by_rule = await in_thread_if(len(response) > _READING, _read, item, response)
        if not reply or key.method not in ("judge", "semantic"):
            return by_rule
        if key.method == "judge":
            grade = await mark_by_judge(item, key, reply, ask)
            return replace(grade, details=by_rule.details | grade.details)
        if key.match == "text" and not all(map(in_digits, key.answers)):
            return await self._semantic.mark(item, key, reply, by_rule)
        note = tr("Numbers and invented names have no meaning to compare, so a rule marked this.")
        return replace(by_rule, reason=f"{by_rule.reason} {note}")


def _read(item: Item, response: str) -> tuple[Key, str, Grade]:
    params = {name: value for name, value in item.grader.params.items() if value is not None}
    for name in ("answers", "decoys"):
        params[name] = [str(value) for value in params.get(name, ())]
    key = convert(params | {"answers": params["answers"] or [item.reference]}, Key)
    reply = opening_and_close(without_thinking(response)).strip()
    return key, reply, mark_by_rule(item, key, reply)
