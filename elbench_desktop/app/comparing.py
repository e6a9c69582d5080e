"""Comparing two runs: which model of one goes with which model of the other."""

from collections.abc import Mapping

from elbench_desktop.core.changes import RunChanges
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.runs import Results, RunInfo
from elbench_desktop.stats.changes.across_runs import changes


def compare_runs(
    before: Results, after: Results, models: Mapping[str, str] | None = None
) -> RunChanges:
    """`models` maps names in `before` to names in `after`; by default like goes with like."""
    if before.info.id == after.info.id:
        raise InputError(tr("Choose two different runs to compare."))
    models = models or matched_models(before.info, after.info)
    if not models:
        raise InputError(
            tr(
                "No model has the same name in both runs, so choose which to compare. "
                "Before: {before}. After: {after}.",
                before=in_a_list(before.info.model_ids),
                after=in_a_list(after.info.model_ids),
            )
        )
    pairs = [(_model(before, old), _model(after, new)) for old, new in models.items()]
    return changes(before, after, pairs)


def matched_models(before: RunInfo, after: RunInfo) -> dict[str, str]:
    """By name. Two runs of one model each leave no doubt, whatever the names."""
    if len(before.model_ids) == len(after.model_ids) == 1:
        return {before.model_ids[0]: after.model_ids[0]}
    return {name: name for name in after.model_ids if name in before.model_ids}


def _model(results: Results, name: str) -> ModelSpec:
    for spec in results.plan.experiment.models:
        if spec.id == name:
            return spec
    raise InputError(
        tr(
            "The run {id} has no model called “{name}”. It has: {names}.",
            id=results.info.id,
            name=name,
            names=in_a_list(results.info.model_ids),
        )
    )
