"""Which attempts a run makes next. It goes round after round until a course asks for no more."""

from collections.abc import Callable

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Attempt, Results

Course = Callable[[Results], list[Attempt]]


def whole_plan(results: Results) -> list[Attempt]:
    """All that has no final outcome, but of a searched part only what the search wants."""
    plan, outcomes = results.plan, results.outcomes
    searched = {part.id for part in plan.parts.values() if part.searched}
    due = {attempt for attempt, outcome in outcomes.items() if not outcome.settled}
    if searched:
        from elbench_desktop.stats.limit_search import wanted

        due |= wanted(results)
    fixed = (at for at, item in enumerate(plan.items) if item.part not in searched)
    return sorted(due.union(a for a in plan.attempts(fixed) if a not in outcomes))


def unmarked(results: Results) -> list[Attempt]:
    return sorted(a for a, o in results.outcomes.items() if o.grade.status is Status.UNGRADED)


def failed(results: Results) -> list[Attempt]:
    return sorted(a for a, o in results.outcomes.items() if o.grade.status is Status.FAILED)
