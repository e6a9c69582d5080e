"""A seeded sample, spread evenly over parts and then over their topics."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import seeded


def sample(items: Sequence[Item], size: int | None, seed: int) -> tuple[Item, ...]:
    """A larger sample with the same seed holds the smaller one."""
    if size is None or size >= len(items):
        return tuple(items)
    parts: dict[str, dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item in sorted(items, key=lambda item: (item.part, item.topic, item.sample_id)):
        parts[item.part][item.topic].append(item)
    queues = []
    for part, by_topic in parts.items():
        random = seeded("sample", seed, part)
        topics = list(by_topic.values())
        random.shuffle(topics)
        for topic in topics:
            random.shuffle(topic)
        queues.append(_in_turn(topics))
    seeded("sample", seed).shuffle(queues)
    return tuple(_in_turn(queues)[:size])


def sample_notes(source: str, taken: int, total: int) -> tuple[str, ...]:
    if taken == total:
        return ()
    note = tr(
        "This is a sample of {taken:,} of the {total:,} questions in {source}, spread evenly "
        "over topics, so small topics count for more than in a full run.",
        taken=taken,
        total=total,
        source=source,
    )
    return (note,)


def _in_turn(queues: Iterable[list[Item]]) -> list[Item]:
    return [item for turn in zip_longest(*queues) for item in turn if item is not None]
