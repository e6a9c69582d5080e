"""The figures behind the heatmaps."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from elbench_desktop.core.figures import Cell, Grid
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan, Results
from elbench_desktop.stats.scores import score_so_far
from elbench_desktop.stats.tallies import Key, Tally, simulated_models, tally, tally_within
from elbench_desktop.stats.wording import labelled

_TOPICS_AT_A_GLANCE = 16
_MOST_TOPICS = 60  # of one part; the smallest beyond these share a column

Topic = tuple[str, str | None]  # a part's id, and a topic in it or None for "all the others"


class Layout(NamedTuple):
    """A haystack part as depths by lengths."""

    part: Part
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    tallies: dict[str, dict[tuple[int, int], Tally]]  # by model id, then by row and column


def model_names(results: Results) -> dict[str, str]:
    simulated = simulated_models(results)
    return {m.id: labelled(m.id, m.id in simulated) for m in results.plan.experiment.models}


def grids(results: Results) -> tuple[Grid, ...]:
    """Models by topics come first, unless the run holds nothing but haystacks."""
    plan = results.plan
    names = model_names(results)
    topics = labels_by_part(plan, lambda item: item.topic)
    alike = {part: own for part, own in topics.items() if not plan.parts[part].searched}
    by_topic = tuple(_topic_grids(results, names, alike)) if alike else ()
    haystacks = [plan.parts[part] for part in topics if plan.parts[part].suite == "haystack"]
    by_depth = tuple(grid for part in haystacks for grid in _depth_grids(results, names, part))
    return by_depth + by_topic if len(haystacks) == len(topics) else by_topic + by_depth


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


def _topic_grids(
    results: Results, names: Mapping[str, str], topics: Mapping[str, list[str | None]]
) -> Iterator[Grid]:
    parts = results.plan.parts
    columns = [(part_id, topic) for part_id, own in topics.items() for topic in own]
    known = set(columns)
    uses = Counter(topic for _, topic in columns)

    def topic_of(item: Item) -> Topic:
        return (item.part, item.topic) if (item.part, item.topic) in known else (item.part, None)

    def heading(part_id: str, topic: str | None, *, among_parts: bool) -> str:
        if topic is None and len(topics[part_id]) == 1:
            return parts[part_id].title
        text = topic or tr("Other topics")
        return f"{parts[part_id].title}: {text}" if among_parts and uses[topic] > 1 else text

    tallies = tally(results, topic_of)
    if len(columns) <= _TOPICS_AT_A_GLANCE or len(topics) == 1:
        headings = {key: heading(*key, among_parts=len(topics) > 1) for key in columns}
        yield _by_model("topics", tr("Scores by topic"), tr("Topic"), names, headings, tallies)
        return
    titles = {part_id: parts[part_id].title for part_id in topics}
    by_part = tally(results, lambda item: item.part)
    yield _by_model("parts", tr("Scores by part of the test"), tr("Part"), names, titles, by_part)
    for part_id, own in topics.items():
        if len(own) > 1:
            headings = {(part_id, t): heading(part_id, t, among_parts=False) for t in own}
            title = tr("{part}: scores by topic", part=titles[part_id])
            yield _by_model(f"topics:{part_id}", title, tr("Topic"), names, headings, tallies)


def _by_model(
    grid_id: str,
    title: str,
    column_title: str,
    names: Mapping[str, str],
    headings: Mapping[Key, str],
    tallies: Mapping[str, Mapping[Key, Tally]],
) -> Grid:
    return Grid(
        id=grid_id,
        title=title,
        row_title=tr("Model"),
        column_title=column_title,
        rows=tuple(names.values()),
        columns=tuple(headings.values()),
        cells={
            (row, column): _cell(tallies[model_id][key])
            for row, model_id in enumerate(names)
            for column, key in enumerate(headings)
        },
    )


def depth_label(depth: float | None) -> str:
    return tr("spread through the text") if depth is None else f"{100 * depth:.4g}%"


def layout(results: Results, part: Part) -> Layout:
    tallies = tally_within(
        results, part, lambda item: (item.metadata["depth"], item.metadata["context_length"])
    )
    places = next(iter(tallies.values()))
    depths = sorted({depth for depth, _ in places}, key=lambda depth: depth or 0)
    rows = {depth: row for row, depth in enumerate(depths)}
    columns = {length: at for at, length in enumerate(sorted({n for _, n in places}))}
    return Layout(
        part,
        tuple(map(depth_label, rows)),
        tuple(f"{length:,}" for length in columns),
        {m: {(rows[d], columns[n]): t for (d, n), t in own.items()} for m, own in tallies.items()},
    )


def _depth_grids(results: Results, names: Mapping[str, str], part: Part) -> Iterator[Grid]:
    cells = layout(results, part)
    for model_id, tallies in cells.tallies.items():
        yield Grid(
            id=f"depths:{part.id}:{model_id}",
            title=f"{part.title}: {names[model_id]}",
            row_title=tr("How far into the text"),
            column_title=tr("Length of the text, in tokens"),
            rows=cells.rows,
            columns=cells.columns,
            cells={place: _cell(group) for place, group in tallies.items()},
        )


def _cell(group: Tally) -> Cell:
    return Cell(score=score_so_far(group), attempts=tuple(sorted(group.attempts)))
