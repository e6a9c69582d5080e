"""Every grader, by the kind that an item names. Each is imported when it is first needed."""

import asyncio
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status, Transcript
from elbench_desktop.core.offloading import READING, in_thread_if
from elbench_desktop.core.paths import default_home
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.graders.choice.marking import mark_choice
from elbench_desktop.graders.maths.worker import MathsWorker
from elbench_desktop.graders.readout import read_out
from elbench_desktop.graders.replies import opening_and_close, without_thinking
from elbench_desktop.graders.rubric.marking import grade_by_rubric
from elbench_desktop.graders.verdicts import ungraded

if TYPE_CHECKING:
    from elbench_desktop.graders.needle.marking import NeedleGrader


class Graders:
    def __init__(self, rubrics: Mapping[str, Rubric], home: Path | None = None) -> None:
        self._home = home
        self._rubrics = rubrics
        self._maths = MathsWorker()

    async def grade(self, item: Item, transcript: Transcript, ask: Ask) -> Grade:
        match item.grader.kind:
            case "choice" | "multi_choice" | "math" | "short_text":
                return await self._against_key(item, transcript.response, ask)
            case "rubric":
                rubric = self._rubrics[item.grader.params["rubric"]]
                return await grade_by_rubric(rubric, item, transcript, ask)
            case "ifeval":
                return await asyncio.to_thread(_mark_instructions, item, transcript.response)
            case "needle":
                return await self._needles.grade(item, transcript, ask)
        return ungraded(tr("This version cannot mark {kind} questions.", kind=item.grader.kind))

    async def aclose(self) -> None:
        await self._maths.aclose()

    @cached_property
    def _needles(self) -> "NeedleGrader":
        from elbench_desktop.graders.needle.marking import NeedleGrader

        return NeedleGrader(self._home or default_home())

    async def _against_key(self, item: Item, response: str, ask: Ask) -> Grade:
        reply = await in_thread_if(len(response) > READING, _part_to_read, response)
        grade = await self._by_rule(item, reply)
        if grade.read_as or not reply.strip() or not (judges := ask.cast(Role.JUDGE)):
            return grade
        answer = await read_out(item, reply, ask)
        if isinstance(answer, Grade):
            return answer
        if answer:
            grade = await self._by_rule(item, f"<answer>{answer}</answer>")
        if grade.status is Status.GRADED and grade.read_as:
            note = tr("The judge {judge} read the answer out of the reply.", judge=judges[0])
            grade = replace(grade, reason=f"{note} {grade.reason}")
        return replace(grade, judges=(judges[0],), details={"read_by_judge": True})

    async def _by_rule(self, item: Item, reply: str) -> Grade:
        is_long = len(reply) > READING
        if item.grader.kind == "math":
            from elbench_desktop.graders.maths.marking import mark_value
            from elbench_desktop.graders.maths.reading import read_value

            value = await in_thread_if(is_long, read_value, reply)
            return await mark_value(item, value, self._maths)
        if item.grader.kind == "short_text":
            from elbench_desktop.graders.short_text import mark_short_text

            return await in_thread_if(is_long, mark_short_text, item, reply)
        return await in_thread_if(is_long, mark_choice, item, reply)


def _part_to_read(response: str) -> str:
    return opening_and_close(without_thinking(response))


def _mark_instructions(item: Item, response: str) -> Grade:
    from elbench_desktop.graders.ifeval.marking import mark_instructions

    return mark_instructions(item, without_thinking(response))
