"""API keys: in the system's password store, each under the address that it is for.

Every call to a model gets its key here, so this is where consent is enforced.
"""

import os
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from elbench_desktop.core.configs import converted
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import default_home, shipped
from elbench_desktop.core.secrets import note_key
from elbench_desktop.core.yaml_files import read_yaml
from elbench_desktop.providers.consents import Consent, Consents
from elbench_desktop.providers.vendors import Vendor, vendors

_SERVICE = "ELBench Desktop"


class NoConsentError(InputError):
    def __init__(self, consent: Consent) -> None:
        super().__init__(
            tr(
                "The value of {variable} would go to {address} as a key, and you have not agreed "
                "to that, so it was not sent. If you trust that address, agree when you are "
                "asked, or add --yes to the command (yes=True in Python).",
                variable=consent.variable,
                address=consent.address,
            )
        )
        self.consent = consent


class Keys:
    def __init__(self, home: Path | None = None) -> None:
        self._home = home or default_home()
        self.consents = Consents(self._home)
        self._until_closing: dict[str, str] = {}

    def save(self, base_url: str, key: str) -> bool:
        """False when there is no password store, and the key is held until the app closes."""
        import keyring

        address, key = key_address(base_url), clean_key(key)
        # Each system's store fails in its own way (D-Bus, Windows), not only with KeyringError.
        with suppress(Exception):
            keyring.set_password(_SERVICE, address, key)
            if keyring.get_password(_SERVICE, address) == key:
                self._until_closing.pop(address, None)
                return True
        self._until_closing[address] = key
        return False

    def forget(self, base_url: str) -> None:
        import keyring

        address = key_address(base_url)
        self._until_closing.pop(address, None)
        self.consents.withdraw(address)
        with suppress(Exception):
            keyring.delete_password(_SERVICE, address)
        if self.saved(address):
            raise InputError(
                tr("The password store kept the key. Delete it there, under {name}.", name=_SERVICE)
            )

    def saved(self, base_url: str) -> str | None:
        address = key_address(base_url)
        if held := self._until_closing.get(address):
            return held
        import keyring

        with suppress(Exception):
            return keyring.get_password(_SERVICE, address)
        return None

    def for_model(self, spec: ModelSpec, base_url: str) -> str | None:
        if spec.api_key_env and not os.environ.get(spec.api_key_env):
            raise InputError(
                tr(
                    "api_key_env: {model} takes its key from an environment variable that is "
                    "not set. Set it, or remove api_key_env and save the key in the app.",
                    model=spec.id,
                )
            )
        if consent := self.consent_needed(spec, base_url):
            raise NoConsentError(consent)
        variable = self._variable(spec, base_url)
        key = os.environ[variable] if variable else self.saved(base_url)
        return clean_key(key) if key else None

    def consent_needed(self, spec: ModelSpec, base_url: str) -> Consent | None:
        if not (variable := self._variable(spec, base_url)):
            return None
        consent = Consent(variable, key_address(base_url))
        return None if consent in _vendors_own() or consent in self.consents else consent

    def _variable(self, spec: ModelSpec, base_url: str) -> str | None:
        """The environment variable that this model's key would come from."""
        usual = _usual_variables(spec.provider, self._vendors.get(spec.provider))
        names = (spec.api_key_env,) if spec.api_key_env else usual
        name = next((name for name in names if os.environ.get(name)), None)
        return name if name and (spec.api_key_env or not self.saved(base_url)) else None

    @cached_property
    def _vendors(self) -> dict[str, Vendor]:
        return vendors(self._home)


@cache
def _vendors_own() -> frozenset[Consent]:
    """From the shipped table alone: a configs folder may have come from someone else."""
    table = converted(read_yaml(shipped("configs", "providers.yaml")), dict[str, Vendor], "")
    return frozenset(
        Consent(variable, key_address(vendor.base_url))
        for name, vendor in table.items()
        for variable in _usual_variables(name, vendor)
        if vendor.base_url
    )


def _usual_variables(provider: str, vendor: Vendor | None) -> tuple[str, ...]:
    own = (vendor.key_variable,) if vendor and vendor.key_variable else ()
    return (*own, f"{provider.upper()}_API_KEY")


def key_address(base_url: str) -> str:
    return base_url.rstrip("/").removesuffix("/chat/completions")


def clean_key(key: str) -> str:
    key = key.strip()
    if not (key and key.isascii() and key.isprintable()):
        raise InputError(
            tr("The key is empty or holds characters that no key has. Copy and paste it again.")
        )
    note_key(key)
    return key
