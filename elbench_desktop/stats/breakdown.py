"""Scores by module, file, task, topic and scene, with what they may be set beside.

It is computed only when shown or exported, so that the live summary stays cheap.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

from elbench_desktop.core.figures import Score
from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Results
from elbench_desktop.stats.guessing import Guesses, guesses
from elbench_desktop.stats.published import published, published_file
from elbench_desktop.stats.scores import score, score_of
from elbench_desktop.stats.tallies import tally, tally_parts
from elbench_desktop.stats.topics import labels_by_part
from elbench_desktop.stats.weights import asked_parts, by_module


class Group(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    within: str = ""  # the id of the module, or of the part, that it belongs to
    within_title: str = ""
    positions: Sequence[int]  # of its items in the plan
    incomplete: bool = False  # one of its files is not installed
    scores: dict[str, Score]  # by model id


class Reference(Struct, frozen=True, kw_only=True):
    """The run's scores on ELBench's files alone, and the published ones of the same name."""

    group: Group
    questions: int  # behind the published scores
    judged: bool  # wholly or partly, by a model
    published: dict[str, float]  # by model name


class Breakdown(Struct, frozen=True, kw_only=True):
    groups: dict[str, tuple[Group, ...]]  # by module, subset, task, dimension and scene
    guessing: dict[str, Guesses]  # by part id
    missing: tuple[Part, ...]
    published_modules: tuple[Reference, ...]  # after "overall", if the run has every module
    published_files: tuple[Reference, ...]


_Grouper = Callable[[str, str, list[Part]], Group]


@collection_paused()
def break_down(results: Results) -> Breakdown:
    plan, state = results.plan, results.info.state
    parts = asked_parts(plan)
    tallies = tally_parts(results)
    positions: dict[str, list[int]] = {part.id: [] for part in parts}
    for position, item in enumerate(plan.items):
        positions[item.part].append(position)

    def group(group_id: str, title: str, members: list[Part]) -> Group:
        whole = group_id == "overall"
        module = members[0].module
        inner = not whole and (group_id, title) != (module.id, module.title)
        return Group(
            id=group_id,
            title=tr_title(title),
            within=module.id if inner else "",
            within_title=tr_title(module.title) if inner else "",
            positions=[position for part in members for position in positions[part.id]],
            incomplete=any(part.missing for part in members),
            scores={m: score_of(members, own, state, headline=whole) for m, own in tallies.items()},
        )

    modules = by_module(parts)
    files = {p.id: group(p.id, p.title, [p]) for members in modules.values() for p in members}
    guessed = {p.id: guesses(p, [plan.items[at] for at in positions[p.id]]) for p in parts}
    return Breakdown(
        groups={
            "module": tuple(group(m.id, m.title, members) for m, members in modules.items()),
            "subset": tuple(files.values()),
            "task": tuple(task for members in modules.values() for task in _tasks(members, group)),
            "dimension": tuple(_within_parts(results, lambda item: item.topic)),
            "scene": tuple(_within_parts(results, lambda i: str(i.metadata.get("scene") or ""))),
        },
        guessing={part_id: found for part_id, found in guessed.items() if found},
        missing=tuple(part for part in parts if part.missing),
        published_modules=tuple(_published_modules(parts, group)),
        published_files=tuple(_published_files(plan.parts, files)),
    )


def _tasks(parts: list[Part], group: _Grouper) -> Iterator[Group]:
    for task in dict.fromkeys(part.task for part in parts if part.task):
        members = [part for part in parts if part.task == task]
        title = members[0].title if len(members) == 1 else task.replace("_", " ").capitalize()
        yield group(task, title, members)


def _within_parts(results: Results, label_of: Callable[[Item], str]) -> Iterator[Group]:
    """Files that use the same label are marked differently, so each keeps its own groups."""
    plan = results.plan
    positions: dict[tuple[str, str | None], list[int]] = {
        (part_id, label): []
        for part_id, labels in labels_by_part(plan, label_of).items()
        if labels != [None]
        for label in labels
    }
    if not positions:
        return

    def key_of(item: Item) -> tuple[str, str | None] | None:
        keys = ((item.part, label_of(item)), (item.part, None))
        return next((key for key in keys if key in positions), None)

    for position, item in enumerate(plan.items):
        if key := key_of(item):
            positions[key].append(position)
    tallies = tally(results, key_of)
    for key, members in positions.items():
        part_id, label = key
        yield Group(
            id=label or "",
            title=_spelt_out(label, plan.items[members[0]]) if label else tr("All the others"),
            within=part_id,
            within_title=tr_title(plan.parts[part_id].title),
            positions=members,
            scores={m: score([(1, own[key])], results.info.state) for m, own in tallies.items()},
        )


def _spelt_out(label: str, example: Item) -> str:
    """ELBench's scenes are codes, such as "QG", that the topic gives in words."""
    return tr_title(example.topic if example.metadata.get("topic_code") == label else label)


def _published_modules(parts: list[Part], group: _Grouper) -> Iterator[Reference]:
    known = [part for part in parts if (f := published_file(part)) and f.module == part.module.id]
    if not known:
        return
    table, modules = published(), by_module(known)

    def beside(own: Group, scores: Sequence[float], module_ids: Sequence[str]) -> Reference:
        files = [file for file in table.files.values() if file.module in module_ids]
        return Reference(
            group=own,
            questions=sum(file.questions for file in files),
            judged=any(file.judged for file in files),
            published=dict(zip(table.models, scores, strict=True)),
        )

    if len(modules) == len(table.modules):
        yield beside(group("overall", tr("Overall"), known), table.overall, list(table.modules))
    for module, members in modules.items():
        yield beside(group(module.id, module.title, members), table.modules[module.id], [module.id])


def _published_files(parts: Mapping[str, Part], files: Mapping[str, Group]) -> Iterator[Reference]:
    for part_id, own in files.items():
        if file := published_file(parts[part_id]):
            scores = dict(zip(published().models, file.scores, strict=True))
            yield Reference(
                group=own, questions=file.questions, judged=file.judged, published=scores
            )
