"""The user's own needles. An experiment holds copies, so a change here alters no result."""

from collections.abc import Iterable
from pathlib import Path

from elbench_desktop.app.fields import plain, validated
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import OwnNeedle
from elbench_desktop.core.language import tr
from elbench_desktop.core.settings import Settings
from elbench_desktop.core.yaml_files import read_yaml, write_yaml
from elbench_desktop.suites.haystack.needle_check import check_needle


class _File(Settings):
    needles: tuple[OwnNeedle, ...] = ()


class SavedNeedles:
    def __init__(self, home: Path) -> None:
        self._path = home / "needles.yaml"

    def all(self) -> tuple[OwnNeedle, ...]:
        if not self._path.exists():
            return ()
        return validated(_File, read_yaml(self._path) or {}).needles

    def named(self, name: str) -> OwnNeedle:
        """By its name, or else by its number in the list, from 1."""
        saved = self.all()
        known = {str(number): needle for number, needle in enumerate(saved, start=1)}
        known |= {needle.name: needle for needle in saved if needle.name}
        if name not in known:
            raise InputError(
                tr("There is no saved fact “{name}”. See them with: elbench needle list", name=name)
            )
        return known[name]

    def add(self, needle: OwnNeedle, replacing: OwnNeedle | None = None) -> None:
        check_needle(needle)
        saved = [other for other in self.all() if other not in (needle, replacing)]
        if needle.name and any(needle.name == other.name for other in saved):
            raise InputError(
                tr("Another fact is called “{name}”. Choose a different name.", name=needle.name)
            )
        self._write((*saved, needle))

    def remove(self, needle: OwnNeedle) -> None:
        self._write(other for other in self.all() if other != needle)

    def _write(self, needles: Iterable[OwnNeedle]) -> None:
        write_yaml(self._path, {"needles": plain(list(needles), self._path.parent)})
