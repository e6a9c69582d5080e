"""An experiment from command-line flags, which override a file where there is one."""

from collections.abc import Mapping, Sequence
from typing import Any

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment, ModelSpec, SuiteTest, Test
from elbench_desktop.core.language import tr


def with_flags(
    written: Experiment | None,
    saved: SavedModels,
    *,
    model_ids: Sequence[str],
    judge_ids: Sequence[str],
    filters: Mapping[str, Any],
    settings: Mapping[str, Any],
) -> Experiment:
    """`filters` are fields of a test, `settings` of the experiment; None leaves one as it is."""
    own = {spec.id: spec for spec in (*written.judge, *written.models)} if written else {}

    def named(ids: Sequence[str]) -> list[ModelSpec]:
        return [own.get(model_id) or saved.named(model_id) for model_id in ids]

    fields: dict[str, Any] = dict(written) if written else {"name": "ELBench"}
    fields["tests"] = _filtered(written.tests if written else [SuiteTest(suite="elbench")], filters)
    if model_ids:
        fields["models"] = named(model_ids)
    if judge_ids:
        fields["judge"] = named(judge_ids)
    elif not written and all(spec.simulated for spec in fields["models"]):
        fields["judge"] = named(["mock.judge"])
    return parse_experiment(fields | _given(settings))


def _filtered(tests: Sequence[Test], filters: Mapping[str, Any]) -> list[dict[str, Any]]:
    changed = [dict(test) for test in tests]
    for name, value in _given(filters).items():
        having = [test for test in changed if name in test]
        if not having:
            raise InputError(tr("{name}: no test of this experiment has that setting.", name=name))
        for test in having:
            test[name] = value
    return changed


def _given(flags: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}
