"""Every grader, by the kind that an item names."""

from collections.abc import Mapping

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.items import Item
from elbench_desktop.core.marks import Grade, Transcript
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.graders.choice import mark_choice
from elbench_desktop.graders.replies import ends, without_thinking
from elbench_desktop.graders.rubric import grade_by_rubric


class Graders:
    def __init__(self, rubrics: Mapping[str, Rubric]) -> None:
        self._rubrics = rubrics

    async def grade(self, item: Item, transcript: Transcript, ask: Ask) -> Grade:
        if item.grader.kind == "rubric":
            rubric = self._rubrics[item.grader.params["rubric"]]
            return await grade_by_rubric(rubric, item, transcript, ask)
        if item.grader.kind == "needle":
            from elbench_desktop.graders.needle import grade_needle

            return await grade_needle(item, transcript, ask)
        return mark_choice(item, ends(without_thinking(transcript.response)))

    async def aclose(self) -> None:
        pass
