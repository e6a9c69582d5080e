"""The cost and time of a plan, by model and role. It needs no network and no tokenizer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from elbench_desktop.app.costs.demand import Batch, Case, batches, needs
from elbench_desktop.app.costs.notes import notes, skipped_cells
from elbench_desktop.core.costs import CostEstimate, RoleEstimate, Span
from elbench_desktop.core.experiment import CallLimits, Experiment, ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.journal import Callee
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.cast import cast_of
from elbench_desktop.engine.room import DEFAULT_ROOM, MORE_ROOM, fits, rough_tokens
from elbench_desktop.providers.vendors import vendors


class _Pace(NamedTuple):
    wait: float  # seconds
    reading: float  # tokens a second
    writing: float


# Assumed, for each Case.
_ONLINE = (_Pace(0.1, 200_000, 400), _Pace(1, 10_000, 70), _Pace(5, 2000, 30))
_LOCAL = (_Pace(0.02, 10_000, 200), _Pace(0.5, 300, 15), _Pace(3, 30, 4))
_SIMULATED = (_Pace(0, 1e9, 1e9), _Pace(0.02, 1e7, 1e6), _Pace(0.5, 1e6, 1e5))


class Spend(NamedTuple):
    """One kind of call that one item leads to."""

    callee: Callee
    spec: ModelSpec
    times: float
    sent: int
    written: int

    @property
    def usd(self) -> float:
        return self.times * self.spec.price.of(self.sent, self.written) if self.spec.price else 0


@dataclass
class _Total:
    calls: float = 0
    sent: float = 0
    written: float = 0
    usd: float = 0
    busy: float = 0  # seconds, were its calls made one after another
    slowest: float = 0  # its share of the slowest attempt


def estimate(plan: Plan, home: Path) -> CostEstimate:
    experiment, cast = plan.experiment, cast_of(plan.experiment)
    paces = {callee: _paces(spec, home) for callee, spec in cast.items()}
    alike = batches(plan)
    cases = [_totals(plan, alike, case, paces) for case in Case]
    models = tuple(
        _role_estimate(experiment, callee, spec, [totals[callee] for totals in cases])
        for callee, spec in cast.items()
        if (callee.role is Role.TESTED and not spec.pasted) or cases[Case.HIGH][callee].calls
    )
    unknown = tuple(dict.fromkeys(m.model_id for m in models if m.cost_usd is None))
    skipped = skipped_cells(plan)
    return CostEstimate(
        questions=len(plan.items),
        calls=_sum(model.calls for model in models),
        cost_usd=None if unknown else _sum(model.cost_usd or Span() for model in models),
        seconds=Span(*(_seconds(experiment, cast, totals) for totals in cases)),
        budget_usd=experiment.budget_usd,
        models=models,
        skipped=skipped,
        unknown_prices=unknown,
        notes=tuple(notes(plan, unknown, skipped, home)),
    )


def spends(plan: Plan, batch: Batch, case: Case) -> Iterator[Spend]:
    """The calls for one item of the batch, over all models and trials."""
    experiment, item = plan.experiment, batch.items[0]
    if case is Case.LOW and plan.parts[item.part].searched:
        return  # a search may do without any one cell
    cast = cast_of(experiment)
    for tested in experiment.models:
        if not fits(tested, item):
            continue
        for need in needs(plan, batch, case, _limit(tested, DEFAULT_ROOM)):
            seats = [callee for callee in cast if callee.role is need.role]
            if need.role is Role.TESTED:
                seats = [Callee(Role.TESTED, tested.id)]
            for callee in seats if need.whole_panel else seats[:1]:
                spec = cast[callee]
                if spec.pasted:
                    continue
                ratio = spec.token_ratio or 1
                sent = need.sent + rough_tokens(spec.system_prompt or "")
                sent *= min(ratio, 1) if case is Case.LOW else ratio
                written = min(need.written, _limit(spec, need.room))
                times = need.times * experiment.trials
                yield Spend(callee, spec, times, round(sent), round(written))


def _limit(spec: ModelSpec, room: int) -> int:
    limit = spec.max_tokens or room * MORE_ROOM
    return min(limit, spec.max_output or limit)


def _paces(spec: ModelSpec, home: Path) -> tuple[_Pace, ...]:
    if spec.simulated:
        return _SIMULATED
    vendor = vendors(home).get(spec.provider)
    return _LOCAL if vendor and vendor.local else _ONLINE


def _totals(
    plan: Plan, alike: Iterable[Batch], case: Case, paces: Mapping[Callee, tuple[_Pace, ...]]
) -> dict[Callee, _Total]:
    totals = {callee: _Total() for callee in paces}
    for batch in alike:
        count = len(batch.items)
        an_attempt: defaultdict[Callee, float] = defaultdict(float)
        for spend in spends(plan, batch, case):
            total, pace = totals[spend.callee], paces[spend.callee][case]
            calls = count * spend.times
            seconds = pace.wait + spend.sent / pace.reading + spend.written / pace.writing
            total.calls += calls
            total.sent += calls * spend.sent
            total.written += calls * spend.written
            total.usd += count * spend.usd
            total.busy += calls * seconds
            sharers = 1 if spend.callee.role is Role.TESTED else len(plan.experiment.models)
            an_attempt[spend.callee] += seconds * spend.times / plan.experiment.trials / sharers
        for callee, seconds in an_attempt.items():
            totals[callee].slowest = max(totals[callee].slowest, seconds)
    return totals


def _role_estimate(
    experiment: Experiment, callee: Callee, spec: ModelSpec, cases: list[_Total]
) -> RoleEstimate:
    priced = spec.price or spec.simulated
    return RoleEstimate(
        model_id=callee.model_id,
        role=callee.role,
        calls=Span(*(round(total.calls) for total in cases)),
        input_tokens=Span(*(round(total.sent) for total in cases)),
        output_tokens=Span(*(round(total.written) for total in cases)),
        cost_usd=Span(*(total.usd for total in cases)) if priced else None,
        seconds=Span(*(_seconds(experiment, {callee: spec}, {callee: total}) for total in cases)),
    )


def _seconds(
    experiment: Experiment, cast: Mapping[Callee, ModelSpec], totals: Mapping[Callee, _Total]
) -> float:
    """Calls overlap, so the run takes as long as its narrowest limit, or its slowest attempt."""

    def within(limits: CallLimits, sharing: list[_Total]) -> float:
        width = limits.max_concurrency or experiment.max_concurrency
        gaps = max(0, sum(total.calls for total in sharing) - 1)
        rate = limits.requests_per_minute
        return max(sum(total.busy for total in sharing) / width, gaps * 60 / rate if rate else 0)

    waits = [within(CallLimits(), list(totals.values()))]
    for spec in cast.values():
        waits.append(within(spec, [totals[c] for c in cast if cast[c] == spec]))
        if limits := experiment.providers.get(spec.provider):
            shared = [totals[c] for c in cast if cast[c].provider == spec.provider]
            waits.append(within(limits, shared))
    tested = [total.slowest for c, total in totals.items() if c.role is Role.TESTED]
    helpers = sum(total.slowest for c, total in totals.items() if c.role is not Role.TESTED)
    return max(*waits, max(tested, default=0) + helpers)


def _sum(spans: Iterable[Span]) -> Span:
    return Span(*map(sum, zip(*((s.low, s.likely, s.high) for s in spans), strict=True)))
