"""Measuring a judge: it marks answers that people have marked, in a run like any other."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from elbench_desktop.app.judging.given import plan_given
from elbench_desktop.app.judging.labels import (
    PASS,
    SCORE,
    Labelled,
    Labels,
    on_ten_points,
    read_labelled,
)
from elbench_desktop.app.run import Run
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.configs import load_entries
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Item, Module, Part, Role, Selection, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.runs import Plan, Results
from elbench_desktop.core.seeds import digest, seeded
from elbench_desktop.providers.catalogue import with_completed_models
from elbench_desktop.stats.judge.agreement import Agreement, Pair, agreement
from elbench_desktop.suites.rubric_files import load_rubric

_MODULE = Module("judge_check", "Judge check")


class DataSet(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rubric: str
    rubric_by_task: dict[str, str] = {}


class Finding(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    rubrics: tuple[str, ...]
    count: int  # the answers that the judge was asked about
    ungraded: int
    judge: Agreement | None  # with people, on the answers that it marked
    humans: Agreement | None  # with each other, on all `count` answers


def plan_check(
    folder: Path, judge: ModelSpec, home: Path, max_samples: int | None = None, seed: int = 1
) -> Plan:
    """`max_samples` holds for each data set. A larger sample contains the smaller."""
    data_sets = load_entries(home, "judge_check.yaml", DataSet)
    by_data_set: defaultdict[str, list[Item]] = defaultdict(list)
    for row in read_labelled(folder):
        by_data_set[row.data_set].append(_item(row, data_sets[row.data_set]))
    items = tuple(
        item
        for name, own in by_data_set.items()
        for item in _shuffled(own, name, seed)[:max_samples]
    )
    rubrics = {name: load_rubric(home, name) for name in sorted(set(map(_rubric_of, items)))}
    for item in items:
        _check_fit(item, rubrics[_rubric_of(item)])
    parts = tuple(
        Part(id=name, title=own.title, suite="judge_check", module=_MODULE, source_file=folder.name)
        for name, own in data_sets.items()
        if name in by_data_set
    )
    return plan_given(Selection(parts=parts, items=items, rubrics=rubrics), judge, folder, seed)


def checks_workspace(home: Path) -> Workspace:
    """Apart from the user's results, since a check scores no model."""
    return Workspace(home, shelf="judge-checks")


def prepare_check(workspace: Workspace, plan: Plan, *, resume: bool = True) -> Run:
    """The same check goes on where it was, so that no verdict is paid for twice."""
    judge = plan.experiment.judge[0].model_dump(mode="json", exclude={"max_concurrency"})
    run_id = digest((judge, plan.items, msgspec.to_builtins(plan.rubrics, str_keys=True)))
    if resume and workspace.has_run(run_id):
        return workspace.resume(run_id, plan.experiment)
    experiment = with_completed_models(plan.experiment, workspace.home)
    if not resume:
        experiment = experiment.afresh()
    return workspace.start(dataclasses.replace(plan, experiment=experiment), run_id)


def findings(results: Results) -> list[Finding]:
    done: defaultdict[str, list[tuple[Item, Grade]]] = defaultdict(list)
    for attempt in sorted(results.outcomes):
        item = results.plan.items[attempt.position]
        done[item.part].append((item, results.outcomes[attempt].grade))
    return [_finding(part, done[part.id], results.plan) for part in results.plan.parts.values()]


def _item(row: Labelled, data_set: DataSet) -> Item:
    rubric = data_set.rubric_by_task.get(row.task, data_set.rubric)
    return Item(
        sample_id=digest(row),
        part=row.data_set,
        prompt=row.question,
        solver=Step("given", {"answer": row.answer}),
        grader=Step("rubric", {"rubric": rubric}, Role.JUDGE),
        reference=row.reference,
        metadata=msgspec.to_builtins({"labels": row.labels, "people": row.people}),
        cluster=digest(row.question),
    )


def _shuffled(items: Sequence[Item], name: str, seed: int) -> list[Item]:
    """Equal rows stay, each under an id of its own, since two models can give the same reply."""
    ordered = sorted(items, key=lambda item: item.sample_id)
    numbered = [msgspec.structs.replace(item, sample_id=str(n)) for n, item in enumerate(ordered)]
    return seeded(seed, name).sample(numbered, len(numbered))


def _rubric_of(item: Item) -> str:
    return str(item.grader.params["rubric"])


def _check_fit(item: Item, rubric: Rubric) -> None:
    known = {PASS, SCORE, *(criterion.name for criterion in rubric.criteria)}
    if unknown := {name for labels in item.metadata["labels"] for name in labels} - known:
        raise InputError(
            tr(
                "The rubric “{rubric}” has no criterion for these labels: {names}. "
                "Nothing was sent. Add them to the rubric, or use the published files.",
                rubric=_rubric_of(item),
                names=", ".join(sorted(unknown)),
            )
        )


def _finding(part: Part, done: Sequence[tuple[Item, Grade]], plan: Plan) -> Finding:
    graded = [(item, grade) for item, grade in done if grade.status is Status.GRADED]
    with_people = [
        pair
        for item, grade in graded
        for labels in item.metadata["labels"]
        for pair in _pairs(_as_labels(grade, plan.rubrics[_rubric_of(item)]), labels, item)
    ]
    between_people = [
        pair
        for item, _ in done
        if len(people := item.metadata["people"]) >= 2
        for pair in _pairs(people[0], people[1], item)
    ]
    return Finding(
        id=part.id,
        title=part.title,
        rubrics=tuple(sorted({_rubric_of(item) for item, _ in done})),
        count=len(done),
        ungraded=len(done) - len(graded),
        judge=agreement(with_people),
        humans=agreement(between_people),
    )


def _as_labels(grade: Grade, rubric: Rubric) -> Labels:
    marks = {
        criterion.name: (given.mark - criterion.low) / (criterion.high - criterion.low)
        for criterion, given in zip(rubric.criteria, grade.criteria, strict=True)
    }
    return marks | {PASS: float(bool(grade.passed)), SCORE: on_ten_points(grade.score or 0)}


def _pairs(first: Labels, second: Labels, item: Item) -> Iterator[Pair]:
    return (Pair(first[name], label, name, item.cluster) for name, label in second.items())
