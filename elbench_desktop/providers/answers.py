"""A product with no API: its replies were collected by hand, and are only looked up."""

from collections.abc import Mapping

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr


class Answers:
    def __init__(self, replies: Mapping[tuple[str, str], str]) -> None:
        """`replies` are by the item's part and id."""
        self._replies = replies

    def reply_to(self, item: Item | None) -> str:
        return self._replies.get((item.part, item.sample_id), "") if item else ""

    async def complete(self, request: Request) -> Reply:
        if text := self.reply_to(request.item):
            return Reply(finish=Finish.COMPLETE, text=text)
        problem = tr("Its reply has not been added yet. It counts as missing, not as wrong.")
        return Reply(finish=Finish.FAILED, problem=problem)
