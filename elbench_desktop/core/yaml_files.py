"""YAML in and out, with errors that name the line."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

import yaml

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_text, replacing
from elbench_desktop.core.language import tr

_MAX_VALUES = 5_000_000


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen: set[str] = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if key.value in seen:  # PyYAML would silently keep the last one
                problem = tr("“{name}” is given twice", name=key.value)
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


class _TextLoader(_Loader):
    """Leaves 3:4, 1.50 and “no” as they were typed."""


def _as_typed(loader: _TextLoader, node: yaml.ScalarNode) -> object:
    return loader.construct_scalar(node)


for _kind in ("bool", "int", "float", "timestamp", "value"):
    _TextLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", _as_typed)


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path, limits.QUESTION_FILE_BYTES), path.name)


def parse_yaml(text: str, name: str, as_typed: bool = False) -> Any:
    try:
        _check_size(text)
        return yaml.load(text, _TextLoader if as_typed else _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = tr("line {line}: {problem}", line=line, problem=error.problem)
    except (yaml.YAMLError, ValueError) as error:
        cause = str(error)
    raise InputError(tr("{file} cannot be read as YAML ({cause}).", file=name, cause=cause))


def write_yaml(path: Path, value: object, *, marked: bool = False) -> None:
    """A `marked` file says that it is UTF-8, so that no rare character misleads the reader."""
    with replacing(path) as file:
        file.write(BOM_UTF8 if marked else b"")
        yaml.safe_dump(value, file, encoding="utf-8", allow_unicode=True, sort_keys=False)


def _check_size(text: str) -> None:
    """Measure before building: deep nesting overflows the C stack, and aliases multiply."""
    anchored: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    values = 0
    for event in yaml.parse(text, _Loader):
        values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            anchored[anchor] = values - before
        if len(open_nodes) > limits.NESTING:
            raise ValueError(tr("it is nested more than {limit} deep", limit=limits.NESTING))
        if values > _MAX_VALUES:
            raise ValueError(tr("it holds more than {limit:,} values", limit=_MAX_VALUES))
