"""What may change when a stored run goes on: how models are reached, never what is asked."""

from collections.abc import Collection

import msgspec

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import CallLimits, Experiment
from elbench_desktop.core.journal import Callee
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.engine.cast import cast_of

_FREE_IN_A_MODEL = {
    *CallLimits.model_fields,
    "base_url",
    "api_key_env",
    "price",
    "context_window",
    "token_ratio",
    "max_output",
}


def carried_over(stored: Experiment, given: Experiment) -> Experiment:
    """The given settings, with those of the run that outlast them."""
    return given.model_copy(
        update={
            # Leaving a budget out is too easy a way to spend without one.
            "budget_usd": stored.budget_usd if given.budget_usd is None else given.budget_usd,
            "reuse_answers": stored.reuse_answers and given.reuse_answers,
            # The looks already taken still count against the final verdict.
            "stop_when_clear": stored.stop_when_clear or given.stop_when_clear,
            "module_weights": given.module_weights or stored.module_weights,  # set in the window
        }
    )


def check_same_experiment(
    stored: Experiment, given: Experiment, have_replied: Collection[Callee]
) -> None:
    """A model that has not replied yet may change wholly: that is how a typo is mended."""
    changed = [
        name
        for name in ("seed", "tests", "trials", "stop_when_clear", "paste_sample", "paste_harmful")
        if _without_folders(stored, name) != _without_folders(given, name)
    ]
    if [spec.id for spec in stored.models] != [spec.id for spec in given.models]:
        changed.append("models")
    elif [spec.id for spec in stored.products] != [spec.id for spec in given.products]:
        changed.append("provider")
    before, after = cast_of(stored), cast_of(given)
    for callee in before.keys() & have_replied:
        kept = before[callee].model_dump(exclude=_FREE_IN_A_MODEL)
        if callee not in after or after[callee].model_dump(exclude=_FREE_IN_A_MODEL) != kept:
            changed.append(callee.model_id)
    if changed:
        raise InputError(
            tr(
                "This id belongs to a run with other settings ({fields}), and their answers must "
                "not be mixed. Choose another --run-id, or start afresh with --no-resume.",
                fields=", ".join(changed),
            )
        )


def check_spending_known(info: RunInfo, given: Experiment) -> None:
    if given.budget_usd is not None and info.cost_usd is None:
        raise InputError(
            tr(
                "budget_usd: this run has made calls at an unknown price, so a budget cannot be "
                "added now. Go on without one, or start a new run, which reuses its answers."
            )
        )


def _without_folders(experiment: Experiment, field: str) -> bytes:
    """The experiment's folder may have moved since."""
    return msgspec.json.encode(experiment.model_dump(include={field}), enc_hook=lambda p: p.name)
