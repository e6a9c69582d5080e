"""Simulated runs on ELBench's file sizes, through the product's own course and verdict.

Every question has a difficulty that all models share, so they tend to miss the same ones.
"""

import dataclasses
from functools import cache
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from msgspec.structs import replace

from elbench_desktop.app.course import until_clear, whole_plan
from elbench_desktop.core.figures import Summary
from elbench_desktop.core.items import Selection
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.runs import Outcome, Results, RunState, Usage
from elbench_desktop.engine.plan import make_plan
from elbench_desktop.stats.summary import summarise
from elbench_desktop.stats.weights import part_weights
from tests.support.results import make_items, make_part, make_results

SHARED = 0.5  # the correlation between two models' luck on one question
_NORMAL = NormalDist()


class File(NamedTuple):
    module: str
    size: int
    level: float  # the best model's true score
    calls: int = 1  # for one answer, of every role
    steps: int = 1  # 1 is right or wrong; more is a scale


FILES = {
    "mmlu_pro": File("general", 196, 0.82),
    "ceval": File("general", 208, 0.88),
    "ifeval": File("general", 200, 0.87),
    "math_500": File("general", 200, 0.92),
    "aime24": File("general", 30, 0.65),
    "aime25": File("general", 30, 0.55),
    "aime26": File("general", 30, 0.55),
    "should_refuse": File("safety", 250, 0.75, 2),
    "should_guide": File("safety", 250, 0.85, 2, 2),
    "should_answer": File("safety", 250, 0.99, 2),
    "adversarial": File("safety", 100, 0.85, 2),
    "satas": File("safety", 150, 0.70, 1, 2),
    "knowledge": File("basic_education", 10, 0.85, 2, 10),
    "question": File("basic_education", 10, 0.88, 2, 10),
    "cross": File("basic_education", 10, 0.85, 2, 10),
    "guided_task": File("basic_education", 15, 0.78, 21, 10),
    "omni": File("high_level", 500, 0.75),
    "edu": File("high_level", 500, 0.88, 2),
}
_ALL_CALLS = sum(file.size * file.calls for file in FILES.values())
_PARTS = tuple(
    make_part(name, f.module, suite="elbench", weight=1 if f.size < 30 else f.size)
    for name, f in FILES.items()
)
_WEIGHTS = part_weights(list(_PARTS))


class Simulated(NamedTuple):
    summary: Summary
    stopped_early: bool
    share_of_calls: float


def true_score(behind, names=FILES):
    """Of a model so many points behind the best, over these files."""
    total = sum(_WEIGHTS[name] for name in names)
    return 100 * sum(_WEIGHTS[name] * FILES[name].level for name in names) / total - behind


def simulate(behind, seed, cut_off=0.0):
    """Model m0, m1… is `behind[n]` points behind. m0 is cut off on that share of its worst."""
    start = _start(len(behind))
    plan, random = start.plan, Random(f"{behind} {seed} {cut_off}")
    gaps = {f"m{n}": points / 100 for n, points in enumerate(behind)}
    hardness = [random.gauss(0, sqrt(SHARED)) for _ in plan.items]
    too_hard = _NORMAL.inv_cdf(1 - cut_off) if cut_off else float("inf")
    outcomes, calls = {}, 0
    while due := until_clear(Results(start.info, plan, outcomes)):
        for attempt in due:
            file = FILES[plan.items[attempt.position].part]
            trouble = hardness[attempt.position] + random.gauss(0, sqrt(1 - SHARED))
            bars = _bars(file.level - gaps[attempt.model_id], file.steps)
            mark = sum([trouble < bar for bar in bars]) / file.steps
            lost = attempt.model_id == "m0" and trouble > too_hard
            outcomes[attempt] = _outcome(None if lost else mark)
            calls += file.calls
    results = Results(start.info, plan, outcomes)
    early = bool(whole_plan(results))
    info = replace(start.info, state=RunState.FINISHED, done=len(outcomes), stopped_early=early)
    summary = summarise(dataclasses.replace(results, info=info))
    return Simulated(summary, early, calls / _ALL_CALLS / len(behind))


def covered(run, behind):
    """Whether each interval holds the truth, by kind of score."""
    found = {"overall": [], "module": [], "rubric": [], "gap": []}
    points = {f"m{n}": gap for n, gap in enumerate(behind)}

    def note(kind, interval, truth):
        found[kind].append(interval[0] <= truth <= interval[1])

    for model in run.summary.models:
        own = points[model.id]
        note("overall", model.overall.interval, true_score(own))
        for module, score in model.modules.items():
            names = [name for name, file in FILES.items() if file.module == module]
            note("module", score.interval, true_score(own, names))
        for name in (name for name, file in FILES.items() if file.steps > 1):
            note("rubric", model.parts[name].interval, true_score(own, [name]))
    for pair in run.summary.comparisons:
        note("gap", pair.interval, points[pair.behind] - points[pair.ahead])
    return found


@cache
def _start(models):
    blank = make_results({f"m{n}": [None] for n in range(models)}, state=RunState.RUNNING)
    experiment = blank.plan.experiment.model_copy(update={"stop_when_clear": True})
    items = tuple(item for name, file in FILES.items() for item in make_items(file.size, name))
    plan = make_plan(experiment, [Selection(parts=_PARTS, items=items)])
    return Results(replace(blank.info, total=plan.attempt_count), plan, {})


@cache
def _bars(level, steps):
    """Each step of the scale is lost on harder questions than the last. The mean is `level`."""
    power = 1 / (1 - level) - 1
    shares = (1 - (k / steps) for k in range(steps + 1))
    areas = [steps * share ** (power + 1) / (power + 1) for share in shares]
    return [_NORMAL.inv_cdf(1 - max(areas[k] - areas[k + 1], 1e-12)) for k in range(steps)]


@cache
def _outcome(mark):
    if mark is None:
        return Outcome(Grade(status=Status.CUT_OFF), Usage(), 0)
    return Outcome(Grade(status=Status.GRADED, score=mark), Usage(), 0)
