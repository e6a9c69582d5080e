"""Finding and reading rubrics: files, the user's own, templates and the shipped ones."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from elbench_desktop.core import limits
from elbench_desktop.core.configs import layers
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_text
from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import Rubric, checked
from elbench_desktop.core.settings import listed, names_a_yaml_file
from elbench_desktop.core.yaml_files import parse_yaml

STANDARD_RUBRIC = "open_question"


def own_rubrics_folder(home: Path) -> Path:
    return home / "rubrics"


def rubric_files(home: Path, name: str) -> list[Path]:
    """The last one counts."""
    if names_a_yaml_file(name):
        return [Path(name)] if Path(name).is_file() else []
    file = f"{name}.yaml"
    own = own_rubrics_folder(home) / file
    others = layers(home, f"rubric_templates/{file}") + layers(home, f"rubrics/{file}")
    return [own, *others] if own.is_file() else others


def has_rubric(home: Path, name: str) -> bool:
    return bool(rubric_files(home, name))


def load_rubric(home: Path, name: str) -> Rubric:
    """`name` may also be the path of a file."""
    if paths := rubric_files(home, name):
        return read_rubric(paths[-1])
    raise InputError(
        tr(
            "There is no rubric called “{name}”. Choose another, write it under File, "
            "My rubrics, or give the path of its .yaml file.",
            name=name,
        )
    )


def chosen_rubric(home: Path, name: str) -> Rubric:
    """As `load_rubric`, remembering where an edited version would be found."""
    return replace(load_rubric(home, name), source=name)


def read_rubric(path: Path) -> Rubric:
    text = read_text(path, limits.MB)
    try:
        fields = parse_yaml(text, path.name, as_typed=True)
    except InputError as error:
        advice = tr("Indent with plain spaces, not tabs, and quote any text that has a colon.")
        raise InputError(f"{error} {advice}") from None
    try:
        return checked(
            msgspec.convert(_tidied(fields, path.stem), Rubric, strict=False, str_keys=True)
        )
    except msgspec.ValidationError as error:
        cause = tr("{cause}. Correct that line.", cause=str(error).replace("$.", ""))
    except InputError as error:
        cause = str(error)
    raise InputError(tr("The rubric in {path} cannot be used. {cause}", path=path, cause=cause))


def _tidied(fields: Any, file_name: str) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise InputError(tr("It needs lines that start with “title:” and “criteria:”."))
    tidy: dict[str, Any] = {"title": file_name, "brief": ""} | _filled_in(fields)
    tidy["criteria"] = listed(tidy.get("criteria"))
    tidy["criteria"] = [_criterion(given) for given in tidy["criteria"]]
    rules: Any = listed(tidy.get("must_not"))
    if any(isinstance(rule, dict) for rule in rules):
        raise InputError(tr("Under must_not, put quotation marks round a rule that has a colon."))
    lines = (rule.splitlines() if isinstance(rule, str) else [rule] for rule in rules if rule)
    tidy["must_not"] = [line for rule in lines for line in rule if line]
    if isinstance(mark := tidy.get("pass_score"), str) and mark.endswith("%"):
        tidy["pass_score"] = msgspec.convert(mark[:-1].strip(), float, strict=False) / 100
    return tidy


def _filled_in(fields: dict[Any, Any]) -> dict[Any, Any]:
    return {
        name: value.strip() if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None
    }


def _criterion(given: object) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError(tr("Start each criterion with “- name:”."))
    fields = {"description": ""} | _filled_in(given)
    anchors = fields.get("anchors")
    if isinstance(anchors, dict) and anchors and "high" not in fields and "5" not in anchors:
        # The usual scale ends at 5, which would make the best level described a middling one.
        raise InputError(
            tr("Give the “low” and “high” marks of “{name}”.", name=fields.get("name", ""))
        )
    return fields
