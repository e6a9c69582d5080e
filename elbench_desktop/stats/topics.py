"""The topics that a part's questions are grouped by, in the order that they are shown."""

import re
from collections import Counter
from collections.abc import Callable

from elbench_desktop.core.items import Item
from elbench_desktop.core.runs import Plan

_MOST_TOPICS = 60  # of one part; the smallest beyond these share a column


def labels_by_part(plan: Plan, label_of: Callable[[Item], str]) -> dict[str, list[str | None]]:
    """The groups of each part that has items, with None for the rest. A haystack is one group."""
    sizes: dict[str, Counter[str]] = {part_id: Counter() for part_id in plan.parts}
    for (part_id, topic), size in Counter([(i.part, label_of(i)) for i in plan.items]).items():
        sizes[part_id][topic] = size
    topics: dict[str, list[str | None]] = {}
    for part_id, counted in sizes.items():
        if not counted:
            continue
        named = [topic for topic, _ in counted.most_common() if topic][:_MOST_TOPICS]
        if plan.parts[part_id].suite == "haystack":
            named = []
        topics[part_id] = [*sorted(named, key=_reading_order)]
        if len(named) < len(counted):
            topics[part_id].append(None)
    return topics


def _reading_order(topic: str) -> str:
    """Puts "Unit 2" before "Unit 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), topic.casefold())
