"""Who plays each role, and the line to each of them."""

from collections.abc import Callable, Mapping

from elbench_desktop.core.calls import Provider
from elbench_desktop.core.experiment import CallLimits, Experiment, ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.journal import Callee
from elbench_desktop.engine.gates import Gate
from elbench_desktop.engine.line import Allowance, Line


def cast_of(experiment: Experiment) -> dict[Callee, ModelSpec]:
    roles = {
        Role.TESTED: experiment.models,
        Role.JUDGE: experiment.judge,
        Role.STUDENT: experiment.student or experiment.judge[:1],
    }
    return {Callee(role, spec.id): spec for role, specs in roles.items() for spec in specs}


def open_lines(
    experiment: Experiment,
    cast: Mapping[Callee, ModelSpec],
    connect: Callable[[ModelSpec], Provider],
) -> dict[Callee, Line]:
    everyone = Gate(experiment.max_concurrency)
    by_provider: dict[str, Allowance] = {}
    lines: dict[Callee, Line] = {}
    for callee, spec in cast.items():
        limits = experiment.providers.get(spec.provider) or CallLimits()
        shared = by_provider.setdefault(spec.provider, Allowance.of(limits, everyone.size))
        # A model that also marks is still one model, with one set of limits.
        twin = next((line for line in lines.values() if line.spec == spec), None)
        lines[callee] = twin or Line(spec, connect(spec), limits, shared, everyone)
    return lines
