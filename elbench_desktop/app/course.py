"""Which attempts a run makes next. It goes round after round until a course asks for no more."""

import dataclasses
from collections.abc import Callable
from itertools import chain

from msgspec.structs import replace

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Attempt, Results, RunState
from elbench_desktop.stats.stopping import stages

Course = Callable[[Results], list[Attempt]]


def whole_plan(results: Results) -> list[Attempt]:
    """All that has no final outcome, but of a searched part only what the search wants."""
    plan, outcomes = results.plan, results.outcomes
    searched = {part.id for part in plan.parts.values() if part.searched}
    due = [attempt for attempt, outcome in outcomes.items() if not outcome.settled]
    if searched:
        from elbench_desktop.stats.haystack.limit_search import next_attempts

        due += next_attempts(results)
    fixed = (at for at, item in enumerate(plan.items) if item.part not in searched)
    due += (attempt for attempt in plan.attempts(fixed) if attempt not in outcomes)
    return sorted(due)  # nearly in order already; from a set, this would hold up the window


def until_clear(results: Results) -> list[Attempt]:
    """The plan stage by stage, up to the first look that names a winner.

    It depends on the outcomes alone, so a run that resumes looks at the same points.
    """
    due = whole_plan(results)
    cut = stages(results.plan)
    if len(cut) == 1 or results.plan.to_the_end:
        return due
    stage_of = {position: number for number, stage in enumerate(cut) for position in stage}
    reached = max((stage_of[attempt.position] for attempt in results.outcomes), default=0)
    # Quick answers are a biased sample, so a look waits for the slowest of its stage.
    complete = all(a in results.outcomes for a in due if stage_of[a.position] <= reached)
    if complete and reached + 1 < len(cut) and not _is_clear(results):
        reached += 1
    turn = {position: n for n, position in enumerate(chain(*cut[: reached + 1]))}
    return sorted((a for a in due if a.position in turn), key=lambda a: turn[a.position])


def _is_clear(results: Results) -> bool:
    """By the very verdict that the user would be shown."""
    from elbench_desktop.stats.summary import summarise

    info = replace(results.info, state=RunState.FINISHED, stopped_early=True)
    return summarise(dataclasses.replace(results, info=info)).verdict.kind == "winner"


def unmarked(results: Results) -> list[Attempt]:
    return sorted(a for a, o in results.outcomes.items() if o.grade.status is Status.UNGRADED)


def failed(results: Results) -> list[Attempt]:
    return sorted(a for a, o in results.outcomes.items() if o.grade.status is Status.FAILED)
