"""Reliable reading length: the longest tested text that keeps 85% of the short-text score."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from elbench_desktop.core.figures import Length, ReadingLength
from elbench_desktop.core.items import Part
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.stats.haystack.monotone import Point, fit, last_held, plausible
from elbench_desktop.stats.tallies import Tally, tally_within
from elbench_desktop.stats.weights import haystack_parts

FEWEST = 3  # marked questions, for a length to count
_MOST_UNMARKED = 0.2  # beyond this share, the answers that did get a mark may be the easy ones
_NEARLY_ALWAYS = 0.9
_PASS = 0.6
_PASS_WHEN_ABSENT = 0.75  # there, always refusing already earns half


class Evidence(NamedTuple):
    """One model's answers in one part."""

    fitting: list[int]  # the planned lengths below the first that was too long
    too_long: int | None
    lengths: list[int]  # those of them with enough marks; none unless the shortest is one
    points: list[Point]


def by_length(results: Results, part: Part) -> dict[str, dict[int, Tally]]:
    return tally_within(results, part, lambda item: item.metadata["context_length"])


def evidence(tallies: Mapping[int, Tally]) -> Evidence:
    planned = sorted(tallies)
    too_long = next((length for length in planned if beyond_window(tallies[length])), None)
    fitting = [length for length in planned if too_long is None or length < too_long]
    lengths = [length for length in fitting if _counts(tallies[length])]
    if lengths[:1] != planned[:1]:
        lengths = []
    marks = [tallies[length].item_means.values() for length in lengths]
    return Evidence(fitting, too_long, lengths, [Point(fmean(m), len(m)) for m in marks])


def beyond_window(group: Tally) -> bool:
    return group.unmarked.count(Status.TOO_LONG) > _MOST_UNMARKED * len(group.attempts)


def _counts(group: Tally) -> bool:
    enough = len(group.item_means) >= FEWEST
    return enough and len(group.unmarked) <= _MOST_UNMARKED * len(group.attempts)


def fails_short(part: Part, points: Sequence[Point]) -> bool:
    return fit(points)[0] < (_PASS_WHEN_ABSENT if part.task == "absent" else _PASS) - 1e-9


def reading_lengths(results: Results) -> list[ReadingLength]:
    finished = results.info.state is RunState.FINISHED
    return [
        _reading(part, model_id, evidence(own))
        if finished
        else ReadingLength(model_id=model_id, part_id=part.id, kind="pending")
        for part in haystack_parts(results.plan)
        for model_id, own in by_length(results, part).items()
    ]


def _reading(part: Part, model_id: str, seen: Evidence) -> ReadingLength:
    def size(tokens: int | None) -> Length | None:
        if tokens is None:
            return None
        return Length(tokens, tokens / part.tokens_per_page if part.tokens_per_page else None)

    fitting, too_long, lengths, points = seen
    found = ReadingLength(
        model_id=model_id,
        part_id=part.id,
        kind="too_few",
        shortest=size(fitting[0] if fitting else too_long),
        baseline=100 * fit(points)[0] if points else None,
        answers=sum(point.answers for point in points),
        own_pages=part.own_pages,
    )
    if not fitting:
        return replace(found, kind="window", beyond=size(too_long))
    if points and fails_short(part, points):
        return replace(found, kind="fails_short")
    if not points or (len(points) == 1 and not (too_long and lengths == fitting)):
        return found
    held, (low, high) = last_held(points), plausible(points)
    found = replace(found, length=size(lengths[held]), low=size(lengths[low]))
    longer = points[1 : held + 1]
    spare = sum((mean - _NEARLY_ALWAYS) * count for mean, count in longer)
    found = replace(found, nearly_always_right=bool(longer) and spare >= 0)
    if high + 1 < len(lengths):  # a search may have left lengths between the two untried
        found = replace(found, high=size(max(n for n in fitting if n < lengths[high + 1])))
    if held + 1 < len(lengths):
        return replace(found, kind="limit", beyond=size(lengths[held + 1]))
    if untold := [length for length in fitting if length > lengths[held]]:
        return replace(found, kind="at_least", beyond=size(untold[0]))
    return replace(found, kind="window" if too_long else "at_least", beyond=size(too_long))
