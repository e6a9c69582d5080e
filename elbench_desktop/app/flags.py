"""An experiment from command-line flags, which override a file where there is one."""

from collections.abc import Mapping, Sequence
from typing import Any

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.fields import as_written, given
from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment, ModelSpec, SuiteTest, Test
from elbench_desktop.core.language import tr


def with_flags(
    written: Experiment | None,
    saved: SavedModels,
    *,
    roles: Mapping[str, Sequence[str] | None],
    filters: Mapping[str, Any],
    settings: Mapping[str, Any],
    may_simulate: bool,
) -> Experiment:
    """`filters` are fields of a test, `settings` of the experiment; None leaves one as it is."""
    fields: dict[str, Any] = as_written(written) if written else {"name": "ELBench"}
    fields["tests"] = _filtered(written.tests if written else [SuiteTest(suite="elbench")], filters)
    for role, ids in given(roles).items():
        fields[role] = named(ids, written, saved)
    may_simulate |= not written and all(spec.simulated for spec in fields["models"])
    if not fields.get("judge") and may_simulate:
        role = "student" if settings.get("mark_later") else "judge"
        fields[role] = fields.get(role) or [saved.named("mock.judge")]
    elif written and not (fields.get("judge") or fields.get("student")):
        fields["student"] = written.judge[:1]  # no longer the judge, but still the pupil
    return parse_experiment(fields | given(settings))


def named(ids: Sequence[str], experiment: Experiment | None, saved: SavedModels) -> list[ModelSpec]:
    """The experiment's own models come before saved ones of the same name."""
    cast = (*experiment.student, *experiment.judge, *experiment.models) if experiment else ()
    own = {spec.id: spec for spec in cast}
    return [own.get(model_id) or saved.named(model_id) for model_id in ids]


def _filtered(tests: Sequence[Test], filters: Mapping[str, Any]) -> list[dict[str, Any]]:
    changed = [dict(test) for test in tests]
    for name, value in given(filters).items():
        having = [test for test in changed if name in test]
        if not having:
            raise InputError(tr("{name}: no test of this experiment has that setting.", name=name))
        for test in having:
            test[name] = value
    return changed
