"""Settings from plain fields and back, with errors that name the field."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.settings import Settings

Model = TypeVar("Model", bound=BaseModel)

_ERRORS_SHOWN = 8


def validated(kind: type[Model], fields: object, folder: Path = Path()) -> Model:
    """Paths in `fields` are relative to `folder`."""
    try:
        return kind.model_validate(fields, context={"folder": folder})
    except ValidationError as error:
        found = error.errors()
        # A list whose only entry is bad is also reported as empty.
        causes = [e for e in found if e["type"] != "too_short" or not e["input"]] or found
        raise InputError("\n".join(map(_describe, causes[:_ERRORS_SHOWN]))) from None


def plain(value: object, folder: Path) -> Any:
    """As a person would write it: no defaults, and paths relative to `folder` where they can be."""
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_defaults=True)
    if isinstance(value, dict):
        return {name: plain(part, folder) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [plain(part, folder) for part in value]
    if isinstance(value, Path):
        near = value.is_relative_to(folder.parent)
        return Path(os.path.relpath(value, folder) if near else value).as_posix()
    return value


def given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def as_written(settings: BaseModel) -> dict[str, Any]:
    """Without the fields that were left out, so that they still count as left out."""
    return {name: value for name, value in settings if name in settings.model_fields_set}


def _describe(error: ErrorDetails) -> str:
    """Never quotes the value: it may be a key that was pasted in the wrong place."""
    steps = [step for step in error["loc"] if not str(step).startswith("<")]
    field = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")
    if error["type"] == "extra_forbidden":
        problem = _unknown_setting(str(steps[-1]))
    elif error["type"] == "missing":
        problem = tr("is missing")
    elif error["type"] == "too_short":
        problem = tr("needs at least one entry")
    elif error["type"] == "model_type":
        problem = tr("needs settings of the form `name: value`")
    elif error["type"] == "string_pattern_mismatch":
        problem = tr("must be the name of an environment variable, never the key itself")
    else:
        problem = _bad_value(error)
    return f"{field}: {problem}" if field else problem


def _bad_value(error: ErrorDetails) -> str:
    """Pydantic words its own complaints in English only."""
    kind, facts = error["type"], error.get("ctx", {})
    if kind in ("value_error", "assertion_error"):
        return str(facts["error"])
    limit = next(iter(facts.values()), None)
    by_kind = {
        "greater_than": tr("should be greater than {limit}", limit=limit),
        "greater_than_equal": tr("should be greater than or equal to {limit}", limit=limit),
        "less_than": tr("should be less than {limit}", limit=limit),
        "less_than_equal": tr("should be less than or equal to {limit}", limit=limit),
        "literal_error": tr(
            "should be {choices}", choices=str(limit).replace("' or '", f"' {tr('or')} '")
        ),
        "kind_of_test": tr("needs one of: suite, questions, scenario, haystack"),
        "string_too_short": tr("should not be empty"),
        "string_too_long": tr("should have at most {limit} characters", limit=limit),
        "too_long": tr("should have at most {limit} entries", limit=facts.get("max_length")),
    }
    by_type = {
        "int": tr("should be a valid integer, such as 3"),
        "string": tr("should be text. Put it in quotation marks"),
        "bool": tr("should be true or false"),
        "dict": tr("needs settings of the form `name: value`"),
        "path": tr("should be the name of a file or folder"),
        **dict.fromkeys(("float", "finite"), tr("should be a valid number, such as 2.5")),
        **dict.fromkeys(("list", "tuple"), tr("should be a list, such as [a, b]")),
    }
    known = by_kind.get(kind) or by_type.get(kind.partition("_")[0])
    return known or error["msg"].removeprefix("Input ")


def _unknown_setting(name: str) -> str:
    if name in ("api_key", "key", "token"):
        return tr("an experiment never holds a key. Save it in the app, or use api_key_env")
    if close := get_close_matches(name, _setting_names(Settings) - {name}, n=1):
        return tr("is not a setting here. Did you mean {name}?", name=close[0])
    return tr("is not a setting here")


def _setting_names(kind: type[BaseModel]) -> set[str]:
    return set(kind.model_fields).union(*map(_setting_names, kind.__subclasses__()))
