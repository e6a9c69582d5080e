"""API keys: in the system's password store, each under the address that it is for."""

import os
from contextlib import suppress

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr

_SERVICE = "ELBench Desktop"


class Keys:
    def __init__(self) -> None:
        self._until_closing: dict[str, str] = {}

    def save(self, base_url: str, key: str) -> bool:
        """False when there is no password store, and the key is held until the app closes."""
        import keyring.errors

        key, address = clean_key(key), base_url.rstrip("/")
        self._until_closing[address] = key
        try:
            keyring.set_password(_SERVICE, address, key)
        except keyring.errors.KeyringError:
            return False
        return True

    def forget(self, base_url: str) -> None:
        import keyring.errors

        self._until_closing.pop(base_url.rstrip("/"), None)
        with suppress(keyring.errors.KeyringError):
            keyring.delete_password(_SERVICE, base_url.rstrip("/"))

    def saved(self, base_url: str) -> str | None:
        import keyring.errors

        address = base_url.rstrip("/")
        if held := self._until_closing.get(address):
            return held
        try:
            return keyring.get_password(_SERVICE, address)
        except keyring.errors.KeyringError:
            return None

    def for_model(self, spec: ModelSpec, base_url: str) -> str | None:
        if spec.api_key_env:
            if key := os.environ.get(spec.api_key_env):
                return clean_key(key)
            raise InputError(
                tr(
                    "api_key_env: {model} takes its key from an environment variable that is "
                    "not set. Set it, or remove api_key_env and save the key in the app.",
                    model=spec.id,
                )
            )
        key = self.saved(base_url) or os.environ.get(f"{spec.provider.upper()}_API_KEY")
        return clean_key(key) if key else None


def clean_key(key: str) -> str:
    key = key.strip()
    if not (key and key.isascii() and key.isprintable()):
        raise InputError(
            tr("The key is empty or holds characters that no key has. Copy and paste it again.")
        )
    return key
