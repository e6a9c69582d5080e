"""A teacher's own scenario as a YAML file."""

from pathlib import Path
from typing import Any

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import decode, read_bytes
from elbench_desktop.core.language import tr
from elbench_desktop.core.yaml_files import parse_yaml, write_yaml
from elbench_desktop.suites.scenarios.plain_faults import naming_faults
from elbench_desktop.suites.scenarios.tutoring import Tutoring, faults


def saved_folder(home: Path) -> Path:
    return (home / "scenarios").resolve()


def read_tutoring(path: Path, home: Path) -> Tutoring | None:
    """None for a file in ELBench's layout."""
    fields = _fields(path, home)
    if isinstance(fields, dict) and fields.keys() & {"agents", "directions"}:
        return None
    with naming_faults(path.name):
        if not isinstance(fields, dict):
            raise InputError(tr("it needs “pupils”, “problems” and a “rubric”"))
        fields = {"title": path.stem} | _tidy(fields)
        if isinstance(words := fields.get("closing_words"), str):
            fields["closing_words"] = [words] if words else []
        if isinstance(problems := fields.get("problems"), list):
            fields["problems"] = [{"question": p} if isinstance(p, str) else p for p in problems]
        tutoring = msgspec.convert(fields, Tutoring, strict=False, str_keys=True)
        for _, cause in faults(tutoring):
            raise InputError(cause)
        return tutoring


def write_tutoring(path: Path, tutoring: Tutoring) -> None:
    write_yaml(path, msgspec.to_builtins(tutoring), marked=True)


def _fields(path: Path, home: Path) -> Any:
    encoding = "utf_8" if path.parent == saved_folder(home) else ""  # we wrote those ourselves
    text = decode(read_bytes(path, limits.QUESTION_FILE_BYTES), path.name, encoding)
    try:
        return parse_yaml(text, path.name, as_typed=True)
    except InputError as error:
        advice = tr(
            "Indent with ordinary spaces, put one after each colon, put text that holds a colon "
            "in quotes, and remove any ``` lines."
        )
        raise InputError(f"{error} {advice}") from None


def _tidy(value: Any) -> Any:
    """What was left blank counts as left out."""
    if isinstance(value, dict):
        return {name: _tidy(part) for name, part in value.items() if part is not None}
    if isinstance(value, list):
        return [part for part in map(_tidy, value) if part not in (None, "")]
    return value.strip() if isinstance(value, str) else value
