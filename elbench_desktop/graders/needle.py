"""Marking the answer to a question about a long text, by the method that the user chose."""

import asyncio

from msgspec import convert
from msgspec.structs import replace

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.items import Item
from elbench_desktop.core.marks import Grade, Transcript
from elbench_desktop.graders.needle_judge import mark_by_judge
from elbench_desktop.graders.needle_rules import Key, mark_by_rule
from elbench_desktop.graders.replies import ends, without_thinking

_ON_THE_LOOP = 500  # characters


async def grade_needle(item: Item, transcript: Transcript, ask: Ask) -> Grade:
    if len(transcript.response) <= _ON_THE_LOOP:
        key, reply, by_rule = _read(item, transcript.response)
    else:
        key, reply, by_rule = await asyncio.to_thread(_read, item, transcript.response)
    if key.method == "judge" and reply:
        grade = await mark_by_judge(item, key, reply, ask)
    else:
        return by_rule
    return replace(grade, details=by_rule.details | grade.details)


def _read(item: Item, response: str) -> tuple[Key, str, Grade]:
    params = {name: value for name, value in item.grader.params.items() if value is not None}
    for name in ("answers", "decoys"):
        params[name] = [str(value) for value in params.get(name, ())]
    key = convert(params | {"answers": params["answers"] or [item.reference]}, Key)
    reply = ends(without_thinking(response)).strip()
    return key, reply, mark_by_rule(item, key, reply)
