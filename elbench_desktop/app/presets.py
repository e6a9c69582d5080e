"""Ready-made grids of lengths and depths for long-document tests."""

from dataclasses import dataclass
from typing import Any

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.yaml_files import read_yaml


@dataclass(frozen=True)
class Preset:
    title: str
    context_lengths: tuple[int, ...]
    depth_percents: tuple[float, ...]
    trials_per_cell: int


def presets() -> dict[str, Preset]:
    titles = {
        "quick": tr("Quick"),
        "standard": tr("Standard"),
        "full": tr("Full"),
        "large_context": tr("Very long texts"),
        "needlebench_32k": "NeedleBench 32K",
        "needlebench_128k": "NeedleBench 128K",
        "needlebench_1m": "NeedleBench 1M",
    }
    return {
        name: Preset(
            titles.get(name, name),
            tuple(grid["context_lengths"]),
            tuple(step / (grid["depths"] - 1) for step in range(grid["depths"])),
            grid.get("trials_per_cell", 1),
        )
        for name, grid in read_yaml(shipped("configs", "presets.yaml")).items()
    }


def grid_of(name: object) -> dict[str, Any]:
    """The settings of a haystack test that this preset stands for."""
    known = presets()
    preset = known.get(str(name).strip().lower().replace("-", "_"))
    if preset is None:
        raise InputError(tr("preset: choose from {names}.", names=", ".join(known)))
    return {field: value for field, value in vars(preset).items() if field != "title"}


def with_presets(fields: dict[str, Any]) -> dict[str, Any]:
    """An experiment's fields with each `preset` spelled out. Explicit settings win."""
    tests = fields.get("tests")
    if not isinstance(tests, list | tuple):
        return fields
    return fields | {"tests": [_spelled_out(test) for test in tests]}


def _spelled_out(test: Any) -> Any:
    match test:
        case {"haystack": {"preset": name, **explicit}}:
            return {**test, "haystack": {**grid_of(name), **explicit}}
    return test
