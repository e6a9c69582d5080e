"""Finding out beforehand which environment variables need the user's consent."""

from collections.abc import Iterable
from pathlib import Path

from elbench_desktop.core.experiment import Experiment, ModelSpec
from elbench_desktop.engine.cast import cast_of
from elbench_desktop.providers.consents import Consent
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.vendors import vendors

Called = Experiment | Iterable[ModelSpec]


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
