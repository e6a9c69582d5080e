"""Rubrics: the user's own, else the shipped ones."""

from pathlib import Path

from elbench_desktop.core.configs import converted, layers
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import user_configs
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.yaml_files import read_yaml


def has_rubric(home: Path, name: str) -> bool:
    return bool(layers(home, f"rubrics/{name}.yaml"))


def load_rubric(home: Path, name: str) -> Rubric:
    paths = layers(home, f"rubrics/{name}.yaml")
    if not paths:
        raise InputError(
            tr(
                "There is no rubric called “{name}”. Add {name}.yaml to {folder}.",
                name=name,
                folder=user_configs(home) / "rubrics",
            )
        )
    rubric = converted(read_yaml(paths[-1]), Rubric, str(paths[-1]))
    if not rubric.criteria or any(c.low >= c.high or c.weight <= 0 for c in rubric.criteria):
        raise InputError(
            tr(
                "{path} needs criteria, each with “low” below “high” and a weight above 0.",
                path=paths[-1],
            )
        )
    return rubric
