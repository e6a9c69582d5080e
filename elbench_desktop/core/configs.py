"""The shipped configuration, with the user's own laid over it."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import shipped, user_configs
from elbench_desktop.core.yaml_files import read_yaml

T = TypeVar("T")


def load_entries(home: Path, file: str, kind: type[T]) -> dict[str, T]:
    """Entries by name. The user's file adds entries, and replaces fields of shipped ones."""
    fields: dict[str, dict[str, Any]] = {}
    entries: dict[str, T] = {}
    for path in layers(home, file):
        for key, given in _as_fields(read_yaml(path), str(path)).items():
            name, place = str(key), f"{path}: {key}"
            fields[name] = fields.get(name, {}) | _as_fields(given, place)
            entries[name] = converted(fields[name], kind, place)
    return entries


def layers(home: Path, file: str) -> list[Path]:
    paths = shipped("configs", file), user_configs(home) / file
    return [path for path in paths if path.is_file()]


def _as_fields(value: object, place: str) -> dict[str, Any]:
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise InputError(tr("{place} must be written as “name: value” lines.", place=place))
    return value


def converted(fields: object, kind: type[T], place: str) -> T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise InputError(
            tr("{place} cannot be used ({cause}). Correct or remove it.", place=place, cause=error)
        ) from None
