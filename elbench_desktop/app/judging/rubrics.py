"""The rubrics that a user can choose from: templates, and those that she has saved."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.rubrics import Rubric, checked
from elbench_desktop.core.yaml_files import write_yaml
from elbench_desktop.suites.rubric_files import has_rubric, own_rubrics_folder, read_rubric

_LONGEST_NAME = 50


class Shelved(NamedTuple):
    name: str  # as an experiment names it
    rubric: Rubric | None
    problem: str = ""  # why its file cannot be read

    @property
    def title(self) -> str:
        return self.rubric.title if self.rubric else self.name


def write_rubric(rubric: Rubric, path: Path) -> None:
    fields = to_builtins(replace(checked(rubric), source=""))
    fields["criteria"] = [
        {"name": criterion.name, "low": criterion.low, "high": criterion.high} | written
        for criterion, written in zip(rubric.criteria, fields["criteria"], strict=True)
    ]
    write_yaml(path, fields)


class SavedRubrics:
    def __init__(self, home: Path) -> None:
        self._home, self._folder = home, own_rubrics_folder(home)

    def all(self) -> list[Shelved]:
        return sorted(_read_all(self._folder), key=lambda one: one.title.casefold())

    def templates(self) -> list[Shelved]:
        found = _read_all(shipped("configs", "rubric_templates"))
        return sorted(found, key=lambda one: one.name.endswith("_zh"))

    def save(self, rubric: Rubric, name: str | None = None) -> str:
        """Without `name` it is a new one. A name outlasts a change of title."""
        title = rubric.title.casefold()
        if any(one.title.casefold() == title and one.name != name for one in self.all()):
            raise InputError(
                tr("You already have a rubric called “{name}”. Rename this one.", name=rubric.title)
            )
        name = name or self._free_name(title)
        write_rubric(rubric, self._folder / f"{name}.yaml")
        return name

    def remove(self, name: str) -> None:
        (self._folder / f"{name}.yaml").unlink(missing_ok=True)

    def _free_name(self, title: str) -> str:
        stem = "-".join(["my", *re.findall(r"\w+", title)])[:_LONGEST_NAME]
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if not has_rubric(self._home, name))


def _read_all(folder: Path) -> Iterator[Shelved]:
    for path in sorted(folder.glob("*.yaml")):
        try:
            yield Shelved(path.stem, read_rubric(path))
        except InputError as error:
            yield Shelved(path.stem, None, str(error))
