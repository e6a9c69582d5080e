"""What the user agrees to before anything is sent: where keys go, and pupils' personal data."""

from collections.abc import Iterable
from pathlib import Path

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment, ModelSpec
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.cast import cast_of
from elbench_desktop.providers.consents import Consent
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.vendors import vendors

Called = Experiment | Iterable[ModelSpec]


def real_models(experiment: Experiment) -> list[ModelSpec]:
    """Those that are called at an address. One with two roles comes twice."""
    return [spec for spec in cast_of(experiment).values() if not (spec.simulated or spec.pasted)]


def consents_needed(called: Called, keys: Keys, home: Path) -> tuple[Consent, ...]:
    specs = cast_of(called).values() if isinstance(called, Experiment) else called
    table = vendors(home)
    # A model with no provider or address is refused, with the reason, when it is connected.
    needed = (
        keys.consent_needed(spec, address)
        for spec in specs
        if spec.provider in table and (address := spec.base_url or table[spec.provider].base_url)
    )
    return tuple(dict.fromkeys(consent for consent in needed if consent))


def personal_data_question(plan: Plan) -> str:
    """Empty when there is nothing to ask."""
    if files := [part.source_file for part in plan.parts.values() if part.personal_data]:
        return tr(
            "{files} looks like it holds pupils' personal data, such as names or email "
            "addresses. Its questions would go to the companies that run the models. Send them?",
            files=in_a_list(files),
        )
    return ""


def refuse_personal_data(plan: Plan) -> None:
    if question := personal_data_question(plan):
        advice = tr(
            "Nothing was sent. Remove the details from the file, or agree with --yes "
            "(yes=True in Python)."
        )
        raise InputError(f"{question} {advice}")
