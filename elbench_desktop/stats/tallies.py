"""Gathering the outcomes of a run by model and by group of items."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.runs import Attempt, Results, RunState
from elbench_desktop.stats.distributions import ALPHA
from elbench_desktop.stats.estimates import Estimate, estimate
from elbench_desktop.stats.stopping import LOOK_ALPHA

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Tally:
    """One model's answers to one group of items. Complete once `tally` has returned it."""

    planned: int
    clusters: Mapping[int, str]  # by item position, for the items that have one
    attempts: list[Attempt] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)  # of each of the marks
    marks: list[float] = field(default_factory=list)
    unmarked: list[Status] = field(default_factory=list)
    skipped: int = 0  # of the unmarked, those never sent because they could not fit
    not_needed: int = 0  # by a search that has ended, or a run that stopped early
    alpha: float = ALPHA  # smaller after an early stop, which favours lucky scores

    def add(self, attempt: Attempt, grade: Grade, part: Part) -> None:
        self.attempts.append(attempt)
        if (mark := counted_mark(grade, part)) is None:
            self.unmarked.append(grade.status)
            self.skipped += bool(grade.details.get("skipped"))
        else:
            self.positions.append(attempt.position)
            self.marks.append(mark)

    @property
    def waiting(self) -> int:
        return self.planned - len(self.attempts) - self.not_needed

    @cached_property
    def binary(self) -> bool:
        return set(self.marks) <= {0, 1}

    @cached_property
    def item_means(self) -> dict[int, float]:
        """Trials are repeats of one question, so they are averaged before anything else."""
        means = dict(zip(self.positions, self.marks, strict=True))
        if len(means) == len(self.marks):
            return means
        sums = dict.fromkeys(means, 0.0)
        for position, mark in zip(self.positions, self.marks, strict=True):
            sums[position] += mark
        return {position: sums[position] / n for position, n in Counter(self.positions).items()}

    @cached_property
    def estimate(self) -> Estimate:
        return estimate(self.item_means, self.clusters, binary=self.binary)

    def filled(self, mark: float) -> "Tally":
        """As if every answer with no mark had been given this one."""
        if not self.unmarked:
            return self
        lacking = Counter([attempt.position for attempt in self.attempts]) - Counter(self.positions)
        positions = [*self.positions, *lacking.elements()]
        marks = self.marks + [mark] * lacking.total()
        return Tally(self.planned, self.clusters, self.attempts, positions, marks)


Tallies = Mapping[str, Mapping[str, Tally]]  # by model id, then by part id or topic


def counted_mark(grade: Grade, part: Part) -> float | None:
    """What an answer adds to its part's score, from 0 to 1."""
    if grade.score is not None and part.measure == "pass" and grade.passed is not None:
        return float(grade.passed)
    return grade.score


def tally(results: Results, group_of: Callable[[Item], Key | None]) -> dict[str, dict[Key, Tally]]:
    """By model id, then by group. An item whose group is None is left out."""
    plan = results.plan
    keys = [group_of(item) for item in plan.items]
    sizes = Counter(key for key in keys if key is not None)
    clusters: dict[Key, dict[int, str]] = {key: {} for key in sizes}
    for position, (item, key) in enumerate(zip(plan.items, keys, strict=True)):
        if item.cluster and key is not None:
            clusters[key][position] = item.cluster
    pasteable = Counter(keys[: len(plan.pasteable)] if plan.experiment.products else ())
    tallies = {
        model.id: {
            key: Tally(
                (pasteable[key] if model.pasted else size) * plan.experiment.trials, clusters[key]
            )
            for key, size in sizes.items()
        }
        for model in plan.experiment.models
    }
    parts = [plan.parts[item.part] for item in plan.items]
    for attempt, outcome in results.outcomes.items():
        if (key := keys[attempt.position]) is not None:
            tallies[attempt.model_id][key].add(attempt, outcome.grade, parts[attempt.position])
    if results.info.stopped_early:
        for own in tallies.values():
            for group in own.values():
                group.not_needed, group.alpha = group.waiting, LOOK_ALPHA
    elif results.info.state is RunState.FINISHED:
        searched = {key for key, part in zip(keys, parts, strict=True) if part.searched}
        for own in tallies.values():
            for key in own.keys() & searched:
                own[key].not_needed = own[key].waiting
    return tallies


def tally_parts(results: Results) -> Tallies:
    return tally(results, lambda item: item.part)


def tally_within(
    results: Results, part: Part, group_of: Callable[[Item], Key | None]
) -> dict[str, dict[Key, Tally]]:
    return tally(results, lambda item: group_of(item) if item.part == part.id else None)


def simulated_models(results: Results) -> set[str]:
    """The models that are simulated, or that a simulated judge has marked."""
    experiment = results.plan.experiment
    simulated = {model.id for model in experiment.models if model.simulated}
    judges = {judge.id for judge in experiment.judge if judge.simulated}
    if judges and len(simulated) < len(experiment.models):
        simulated.update(
            attempt.model_id
            for attempt, outcome in results.outcomes.items()
            if not judges.isdisjoint(outcome.grade.judges)
        )
    return simulated
