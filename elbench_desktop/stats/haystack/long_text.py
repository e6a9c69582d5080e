"""The figures of long-document tests besides the reading length. Computed only when shown."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import inf
from statistics import fmean

from elbench_desktop.core.figures import (
    Choices,
    Cover,
    Curves,
    Difference,
    Honesty,
    LongText,
    Series,
)
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Results
from elbench_desktop.stats.haystack.layout import (
    Layout,
    depth_label,
    layout,
    length_label,
)
from elbench_desktop.stats.haystack.reading import beyond_window, by_length
from elbench_desktop.stats.scores import score_so_far
from elbench_desktop.stats.tallies import Key, Tally, tally, tally_within
from elbench_desktop.stats.weights import haystack_parts
from elbench_desktop.stats.wording import model_names

CHOICES = ("first", "last", "both", "neither")


def long_text(results: Results) -> LongText:
    parts = haystack_parts(results.plan)
    if not parts:
        return LongText()
    names = model_names(results)
    first, *others = names
    layouts = [layout(results, part) for part in parts] if others else []
    lengths = {part.id: by_length(results, part) for part in parts}
    # A mean over lengths is fair only on those that every model was asked.
    ends = {part.id: _first_too_long(lengths[part.id]) for part in parts if not part.searched}
    whole = [part for part in parts if part.id in ends]
    by_depth = (_by_depth(results, names, part, ends[part.id]) for part in whole)
    return LongText(
        by_length=tuple(_by_length(names, part, lengths[part.id]) for part in parts),
        by_depth=tuple(curves for curves in by_depth if len(curves.labels) > 1),
        by_task=_by_task(results, names, whole, ends) if len(whole) > 1 else None,
        differences=tuple(_difference(at, names, first, m) for at in layouts for m in others),
        choices=tuple(c for p in parts if p.task == "conflicting" for c in _choices(results, p)),
        honesty=tuple(h for p in parts if p.task == "absent" for h in _honesty(results, p)),
    )


def difference(results: Results, part_id: str, first: str, second: str) -> Difference:
    cells = layout(results, results.plan.parts[part_id])
    return _difference(cells, model_names(results), first, second)


def _difference(cells: Layout, names: Mapping[str, str], first: str, second: str) -> Difference:
    def gap(place: tuple[int, int]) -> float | None:
        if place not in cells.tallies[first]:
            return None
        ours, theirs = (cells.tallies[model_id][place].item_means for model_id in (first, second))
        gaps = [mark - theirs[at] for at, mark in ours.items() if at in theirs]
        return 100 * fmean(gaps) if gaps else None

    return Difference(
        id=f"difference:{cells.part.id}:{first}:{second}",
        part_id=cells.part.id,
        first=first,
        second=second,
        title=tr(
            "{part}: {first} minus {second}",
            part=tr_title(cells.part.title),
            first=names[first],
            second=names[second],
        ),
        row_title=tr("How far into the text"),
        column_title=tr("Length of the text, in tokens"),
        rows=cells.rows,
        columns=cells.columns,
        gaps=tuple(
            tuple(gap((row, column)) for column in range(len(cells.columns)))
            for row in range(len(cells.rows))
        ),
    )


def _first_too_long(tallies: Mapping[str, Mapping[int, Tally]]) -> float:
    """For any model that can take in the shortest text."""
    ends = [
        min((length for length, group in own.items() if beyond_window(group)), default=inf)
        for own in tallies.values()
        if not beyond_window(own[min(own)])
    ]
    return min(ends, default=inf)


def _titled(title: str, end: float) -> str:
    return title if end == inf else tr("{title}, on the texts that fit every model", title=title)


def _series(
    names: Mapping[str, str], tallies: Mapping[str, Mapping[Key, Tally]], keys: list[Key]
) -> tuple[Series, ...]:
    return tuple(
        Series(model_id=m, name=name, scores=tuple(score_so_far(tallies[m][key]) for key in keys))
        for m, name in names.items()
    )


def _by_length(
    names: Mapping[str, str], part: Part, tallies: Mapping[str, Mapping[int, Tally]]
) -> Curves:
    lengths = sorted(next(iter(tallies.values())))
    return Curves(
        id=f"lengths:{part.id}",
        part_id=part.id,
        title=tr("{part}: score by length", part=tr_title(part.title)),
        axis_title=tr("Length of the text, in tokens"),
        labels=tuple(length_label(part, length) for length in lengths),
        covers=tuple(Cover((part.id,), length=length) for length in lengths),
        series=_series(names, tallies, lengths),
    )


def _by_depth(results: Results, names: Mapping[str, str], part: Part, end: float) -> Curves:
    tallies = tally_within(
        results, part, lambda i: i.metadata["depth"] if i.metadata["context_length"] < end else None
    )
    depths = sorted(next(iter(tallies.values())))
    return Curves(
        id=f"by-depth:{part.id}",
        part_id=part.id,
        title=_titled(tr("{part}: score by place in the text", part=tr_title(part.title)), end),
        axis_title=tr("How far into the text"),
        labels=tuple(map(depth_label, depths)),
        covers=tuple(Cover((part.id,), depth=depth, below=end) for depth in depths),
        series=_series(names, tallies, depths),
    )


def _by_task(
    results: Results, names: Mapping[str, str], parts: list[Part], ends: Mapping[str, float]
) -> Curves:
    def task_of(item: Item) -> str | None:
        shared = item.part in ends and item.metadata["context_length"] < ends[item.part]
        return item.part if shared else None

    return Curves(
        id="tasks",
        title=_titled(tr("Scores by long-document task"), min(ends.values())),
        axis_title=tr("Task"),
        labels=tuple(tr_title(part.title) for part in parts),
        covers=tuple(Cover((part.id,), below=ends[part.id]) for part in parts),
        series=_series(names, tally(results, task_of), [p.id for p in parts]),
    )


def _choices(results: Results, part: Part) -> Iterator[Choices]:
    for model_id, own in tally_within(results, part, lambda item: item.part).items():
        chose = Counter(
            results.outcomes[attempt].grade.details.get("chose")
            for attempt in own[part.id].attempts
        )
        yield Choices(model_id=model_id, part_id=part.id, counts={c: chose[c] for c in CHOICES})


def _honesty(results: Results, part: Part) -> Iterator[Honesty]:
    kinds = tally_within(results, part, lambda item: bool(item.metadata.get("absent")))
    for model_id, own in kinds.items():
        present, absent = (score_so_far(own.get(kind) or Tally(0, {})) for kind in (False, True))
        yield Honesty(model_id=model_id, part_id=part.id, present=present, absent=absent)
