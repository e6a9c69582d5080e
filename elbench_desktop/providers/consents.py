"""Which environment variable the user has allowed to go to which address."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr


class Consent(msgspec.Struct, frozen=True, order=True):
    variable: str
    address: str

    @property
    def question(self) -> str:
        return tr(
            "Send the value of this computer's {variable} to {address} as a key? "
            "Agree only if you trust that address with it.",
            variable=self.variable,
            address=self.address,
        )


class Consents:
    def __init__(self, home: Path) -> None:
        self._path = home / "consents.json"
        self._until_closing: set[Consent] = set()

    def __contains__(self, consent: Consent) -> bool:
        return consent in self._until_closing or consent in self.remembered()

    def remembered(self) -> set[Consent]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=set[Consent])
        except (OSError, ValueError):  # a missing or damaged file allows nothing
            return set()

    def grant(self, consents: Iterable[Consent], *, remember: bool) -> None:
        if not remember:
            self._until_closing.update(consents)
        elif new := set(consents):
            self._write(self.remembered() | new)

    def withdraw(self, address: str) -> None:
        self._until_closing = {c for c in self._until_closing if c.address != address}
        remembered = self.remembered()
        if gone := {consent for consent in remembered if consent.address == address}:
            self._write(remembered - gone)

    def _write(self, consents: set[Consent]) -> None:
        with replacing(self._path) as file:
            file.write(msgspec.json.format(msgspec.json.encode(sorted(consents))))
