"""Unfinished work, one file each in the data folder, until it is saved or discarded."""

import json
import logging
from pathlib import Path
from typing import Any, Literal
from uuid import uuid4

import msgspec

from elbench_desktop.core.files import replacing
from elbench_desktop.core.secrets import without_keys

Kind = Literal["run", "wizard", "experiment", "questions", "rubric", "scenario"]


class Unsaved(msgspec.Struct, frozen=True):
    kind: Kind
    title: str
    content: Any  # never changed afterwards, since another thread writes it
    target: str = ""  # the run, file or name that it belongs to


def packed(value: Any) -> Any:
    """Settings for JSON, which by itself knows neither paths nor tuples."""
    match value:
        case Path():
            return {"$path": str(value)}
        case tuple():
            return {"$tuple": [packed(part) for part in value]}
        case list():
            return [packed(part) for part in value]
        case dict():
            return {name: packed(part) for name, part in value.items()}
    return value


def unpacked(value: Any) -> Any:
    match value:
        case {"$path": str(path)}:
            return Path(path)
        case {"$tuple": list(parts)}:
            return tuple(map(unpacked, parts))
        case list():
            return [unpacked(part) for part in value]
        case dict():
            return {name: unpacked(part) for name, part in value.items()}
    return value


class Drafts:
    def __init__(self, home: Path) -> None:
        self._folder = home / "drafts"

    def new_file(self) -> Path:
        return self._folder / f"{uuid4().hex}.json"

    def write(self, file: Path, unsaved: Unsaved | None) -> None:
        """None removes the file."""
        if unsaved is None:
            file.unlink(missing_ok=True)
            return
        text = without_keys(json.dumps(msgspec.to_builtins(unsaved, str_keys=True)))
        with replacing(file) as draft:
            draft.write(text.encode())

    def left_behind(self) -> dict[Path, Unsaved]:
        """The newest first. A damaged file stays where it is, and keeps no other back."""
        found = []
        for file in self._folder.glob("*.json"):
            try:
                unsaved = msgspec.convert(json.loads(file.read_bytes()), Unsaved)
                found.append((-file.stat().st_mtime, file, unsaved))
            except (OSError, ValueError, msgspec.ValidationError) as error:
                logging.getLogger(__name__).warning("Unreadable draft %s: %s", file.name, error)
        return {file: unsaved for _, file, unsaved in sorted(found)}
