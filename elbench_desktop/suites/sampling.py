"""A seeded sample, spread evenly over parts, and within a part in proportion to its topics."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import in_proportion, seeded

SIZES = {"quick": 150, "standard": 700, "full": None}


def narrow(
    items: Sequence[Item], parts: Iterable[Part], test: SuiteTest, seed: int
) -> tuple[Item, ...]:
    """The items that a test's dimensions, size and `max_samples` leave."""
    items = in_dimensions(items, test.dimensions)
    size = min(filter(None, (SIZES[test.size], test.max_samples)), default=None)
    if size is not None and size < len(items):
        # A sample is not spent on questions that count for nothing.
        extras = {part.id for part in parts if not part.weight}
        items = [item for item in items if item.part not in extras] or items
    return sample(items, size, seed)


def in_dimensions(items: Sequence[Item], dimensions: Sequence[str]) -> Sequence[Item]:
    """A dimension is a topic, named as it is shown or as its file spells it."""
    if not dimensions:
        return items
    known = {name for item in items for name in _topic_names(item)}
    if unknown := [name for name in dimensions if name.casefold() not in known]:
        raise InputError(
            tr(
                "dimensions: the chosen tests have no topic “{name}”. Choose from: {known}.",
                name=unknown[0],
                known=", ".join(sorted({item.topic for item in items} - {""})),
            )
        )
    wanted = {name.casefold() for name in dimensions}
    return [item for item in items if wanted & _topic_names(item)]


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


def _topic_names(item: Item) -> set[str]:
    return {item.topic.casefold(), str(item.metadata.get("topic_code", "")).casefold()} - {""}


def _in_turn(queues: Iterable[list[Item]]) -> list[Item]:
    return [item for turn in zip_longest(*queues) for item in turn if item is not None]
