"""The figures behind the heatmaps."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from elbench_desktop.core.figures import Cell, Grid
from elbench_desktop.core.items import Item, Module, Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.stats.haystack.layout import layout
from elbench_desktop.stats.scores import score, score_so_far, strata_of
from elbench_desktop.stats.tallies import (
    Key,
    Tally,
    tally,
    tally_parts,
)
from elbench_desktop.stats.topics import labels_by_part
from elbench_desktop.stats.weights import asked_parts, by_module, part_weights
from elbench_desktop.stats.wording import model_names

_TOPICS_AT_A_GLANCE = 16

Topic = tuple[str, str | None]  # a part's id, and a topic in it or None for "all the others"


def grids(results: Results) -> tuple[Grid, ...]:
    """From the widest view down. Depths by lengths lead if the run holds only haystacks."""
    plan = results.plan
    names = model_names(results)
    topics = labels_by_part(plan, lambda item: item.topic)
    alike = {part: own for part, own in topics.items() if not plan.parts[part].searched}
    by_topic = tuple(_topic_grids(results, names, alike)) if alike else ()
    haystacks = [plan.parts[part] for part in topics if plan.parts[part].suite == "haystack"]
    by_depth = tuple(grid for part in haystacks for grid in _depth_grids(results, names, part))
    return by_depth + by_topic if len(haystacks) == len(topics) else by_topic + by_depth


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
            return tr_title(parts[part_id].title)
        text = tr_title(topic) if topic else tr("Other topics")
        return (
            f"{tr_title(parts[part_id].title)}: {text}" if among_parts and uses[topic] > 1 else text
        )

    tallies = tally(results, topic_of)
    modules = by_module(p for p in asked_parts(results.plan) if p.missing or p.id in topics)
    if len(modules) == 1 and (len(columns) <= _TOPICS_AT_A_GLANCE or len(topics) == 1):
        headings = {key: heading(*key, among_parts=len(topics) > 1) for key in columns}
        yield _by_model("topics", tr("Scores by topic"), tr("Topic"), names, headings, tallies)
        return
    by_topic = {
        part_id: _by_model(
            f"topics:{part_id}",
            tr("{part}: scores by topic", part=tr_title(parts[part_id].title)),
            tr("Topic"),
            names,
            {(part_id, t): heading(part_id, t, among_parts=False) for t in own},
            tallies,
        )
        for part_id, own in topics.items()
        if len(own) > 1
    }
    yield from _from_the_top(results, names, modules, by_topic)


def _from_the_top(
    results: Results,
    names: Mapping[str, str],
    modules: Mapping[Module, list[Part]],
    by_topic: Mapping[str, Grid],
) -> list[Grid]:
    """Each grid comes before those that break it down. A level of one column is passed over."""
    tallies = tally_parts(results)

    def linked(grid: Grid, below: list[list[Grid]]) -> list[Grid]:
        deeper = {column: own[0].id for column, own in enumerate(below) if own}
        return [replace(grid, deeper=deeper), *(one for own in below for one in own)]

    def within(module: Module) -> list[Grid]:
        titles = {part.id: tr_title(part.title) for part in modules[module] if not part.missing}
        below = [[by_topic[part_id]] if part_id in by_topic else [] for part_id in titles]
        if len(modules) == 1:
            grid_id, title = "parts", tr("Scores by part of the test")
        elif len(titles) > 1:
            grid_id = f"parts:{module.id}"
            title = tr("{module}: scores by part of the test", module=tr_title(module.title))
        else:
            return below[0] if below else []
        return linked(_by_model(grid_id, title, tr("Part"), names, titles, tallies), below)

    below = [within(module) for module in modules]
    if len(modules) == 1:
        return below[0]
    top = Grid(
        id="modules",
        title=tr("Scores by module"),
        row_title=tr("Model"),
        column_title=tr("Module"),
        rows=tuple(names.values()),
        columns=tuple(tr_title(module.title) for module in modules),
        cells={
            (row, column): _module_cell(members, tallies[model_id])
            for row, model_id in enumerate(names)
            for column, members in enumerate(modules.values())
        },
    )
    return linked(top, below)


def _module_cell(parts: list[Part], tallies: Mapping[str, Tally]) -> Cell:
    strata = strata_of(parts, part_weights(parts), tallies)
    attempts = sorted([attempt for _, group in strata for attempt in group.attempts])
    return Cell(score=score(strata, RunState.RUNNING), attempts=tuple(attempts))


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


def depths_id(part_id: str, model_id: str) -> str:
    return f"depths:{part_id}:{model_id}"


def _depth_grids(results: Results, names: Mapping[str, str], part: Part) -> Iterator[Grid]:
    cells = layout(results, part)
    for model_id, tallies in cells.tallies.items():
        yield Grid(
            id=depths_id(part.id, model_id),
            title=f"{tr_title(part.title)}: {names[model_id]}",
            row_title=tr("How far into the text"),
            column_title=tr("Length of the text, in tokens"),
            rows=cells.rows,
            columns=cells.columns,
            cells={place: _cell(group) for place, group in tallies.items()},
        )


def _cell(group: Tally) -> Cell:
    return Cell(score=score_so_far(group), attempts=tuple(sorted(group.attempts)))
