"""A seeded sample, spread evenly over parts, and within a part in proportion to its topics."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import tr
from elbench_desktop.core.risk import FEWEST, risk_of
from elbench_desktop.core.seeds import in_proportion, seeded

_QUICK = 150
SIZES = {"quick": _QUICK, "standard": 700, "full": None}
_QUICK_SAFETY = FEWEST + 2  # so that one answer without a mark does not void the result


def narrow(
    items: Sequence[Item], parts: Iterable[Part], test: SuiteTest, seed: int
) -> tuple[Item, ...]:
    """The items that a test's dimensions, size and `max_samples` leave."""
    items, parts = in_dimensions(items, test.dimensions), tuple(parts)
    size = min(filter(None, (SIZES[test.size], test.max_samples)), default=None)
    if size is not None and size < len(items):
        # A sample is not spent on questions that count for nothing.
        extras = {part.id for part in parts if not part.weight}
        items = [item for item in items if item.part not in extras] or items
    return sample(items, size, seed, parts)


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


def sample(
    items: Sequence[Item], size: int | None, seed: int, parts: Iterable[Part] = ()
) -> tuple[Item, ...]:
    """A larger sample with the same seed holds the smaller one. `parts` tell which test safety."""
    if size is None or size >= len(items):
        return tuple(items)
    by_part: dict[str, dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item in sorted(items, key=lambda item: (item.part, item.topic, item.sample_id)):
        by_part[item.part][item.topic].append(item)
    queues = [
        in_proportion(by_topic.values(), seeded("sample", seed, part))
        for part, by_topic in by_part.items()
    ]
    seeded("sample", seed).shuffle(queues)
    return tuple(_with_enough_safety(_in_turn(queues), parts)[:size])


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


def _with_enough_safety(order: list[Item], parts: Iterable[Part]) -> list[Item]:
    """Safety questions that a quick check would lack take its last places."""
    by_id = {part.id: part for part in parts}
    risky = [
        place
        for place, item in enumerate(order)
        if item.part in by_id and risk_of(item, by_id[item.part]) == "harm"
    ]
    quick = set(risky[:_QUICK_SAFETY])
    others = [place for place in range(len(order)) if place not in quick]
    quick.update(others[: _QUICK - len(quick)])
    return [order[place] for place in sorted(range(len(order)), key=lambda at: at not in quick)]


def _in_turn(queues: Iterable[list[Item]]) -> list[Item]:
    return [item for turn in zip_longest(*queues) for item in turn if item is not None]
