"""Checking a school's weights against the modules of a plan."""

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.runs import Plan
from elbench_desktop.core.yaml_files import read_yaml

_OWN_TESTS = ("questions", "scenarios", "haystack")


def with_checked_weights(plan: Plan) -> Plan:
    """A school may keep one set of weights for experiments that lack some of the modules."""
    weights = plan.experiment.module_weights
    if not weights:
        return plan
    present = dict.fromkeys(part.module.id for part in plan.parts.values())
    known = {*present, *_OWN_TESTS, *read_yaml(shipped("configs", "modules.yaml"))}
    if unknown := [name for name in weights if name not in known]:
        raise InputError(
            tr(
                "module_weights: “{name}” is not a module. Choose from: {known}.",
                name=unknown[0],
                known=", ".join(present),
            )
        )
    if not any(weights.get(module_id, 1) for module_id in present):
        raise InputError(tr("module_weights: give at least one module a weight above 0."))
    return plan
