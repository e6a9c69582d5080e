"""Finding out beforehand which environment variables need the user's consent."""

from collections.abc import Iterable
from pathlib import Path

from elbench_desktop.core.experiment import Experiment, ModelSpec
from elbench_desktop.engine.cast import cast_of
from elbench_desktop.providers.consents import Consent
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.vendors import address_of, vendor_named, vendors

Called = Experiment | Iterable[ModelSpec]


def consents_needed(called: Called, keys: Keys, home: Path) -> tuple[Consent, ...]:
    specs = cast_of(called).values() if isinstance(called, Experiment) else called
    real = [spec for spec in specs if not spec.simulated]
    table = vendors(home) if real else {}
    needed = (
        keys.consent_needed(spec, address_of(vendor_named(spec.provider, table), spec.base_url))
        for spec in real
    )
    return tuple(dict.fromkeys(consent for consent in needed if consent))
