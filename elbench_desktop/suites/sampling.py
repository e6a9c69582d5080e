"""A seeded sample, spread evenly over parts, and within a part in proportion to its topics."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import in_proportion, seeded


def sample(items: Sequence[Item], size: int | None, seed: int) -> tuple[Item, ...]:
    """A larger sample with the same seed holds the smaller one."""
    if size is None or size >= len(items):
        return tuple(items)
    parts: dict[str, dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item in sorted(items, key=lambda item: (item.part, item.topic, item.sample_id)):
        parts[item.part][item.topic].append(item)
    queues = [
        in_proportion(by_topic.values(), seeded("sample", seed, part))
        for part, by_topic in parts.items()
    ]
    seeded("sample", seed).shuffle(queues)
    return tuple(_in_turn(queues)[:size])


def sample_notes(source: str, taken: int, total: int) -> tuple[str, ...]:
    if taken == total:
        return ()
    note = tr(
        "This is a random sample of {taken:,} of the {total:,} questions in {source}.",
        taken=taken,
        total=total,
        source=source,
    )
    return (note,)


def _in_turn(queues: Iterable[list[Item]]) -> list[Item]:
    return [item for turn in zip_longest(*queues) for item in turn if item is not None]
