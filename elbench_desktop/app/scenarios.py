"""The user's own tutoring scenarios. A run holds copies, so a change here alters no result."""

import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.paths import shipped
from elbench_desktop.suites.scenarios.selection import elbench_scenario
from elbench_desktop.suites.scenarios.tutoring import Tutoring, faults
from elbench_desktop.suites.scenarios.tutoring_file import (
    read_tutoring,
    saved_folder,
    write_tutoring,
)


class ScenarioFile(NamedTuple):
    path: Path
    dialogues: int = 0
    tutoring: Tutoring | None = None  # None for ELBench's layout, which the editor cannot show
    problem: str = ""  # why it cannot be used

    @property
    def title(self) -> str:
        return self.tutoring.title if self.tutoring else self.path.name


class SavedScenarios:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = saved_folder(home)

    def example(self) -> Tutoring:
        example = read_tutoring(shipped("data", "example_scenario.yaml"), self._home)
        assert example
        return replace(example, title=tr_title(example.title))

    def all(self) -> list[ScenarioFile]:
        files = map(self.inspect, sorted(self._folder.glob("*.yaml")))
        return sorted(files, key=lambda file: file.title.casefold())

    def inspect(self, path: Path) -> ScenarioFile:
        try:
            if own := read_tutoring(path, self._home):
                return ScenarioFile(path, own.dialogues, own)
            return ScenarioFile(path, len(elbench_scenario(path, self._home).tasks))
        except InputError as error:
            return ScenarioFile(path, problem=str(error))

    def save(self, tutoring: Tutoring, replacing: Path | None = None) -> Path:
        """A saved one keeps its file, which experiments name. Any other is saved as a copy."""
        for _, cause in faults(tutoring):
            raise InputError(tr("Not saved yet: {cause}.", cause=cause))
        if any(file.title == tutoring.title and file.path != replacing for file in self.all()):
            raise InputError(
                tr(
                    "Another scenario is called “{name}”. Choose a different name.",
                    name=tutoring.title,
                )
            )
        in_place = replacing if replacing and replacing.parent == self._folder else None
        path = in_place or self._free_path(tutoring.title)
        write_tutoring(path, tutoring)
        return path

    def export(self, tutoring: Tutoring, path: Path) -> None:
        write_tutoring(path, tutoring)

    def remove(self, path: Path) -> None:
        (self._folder / path.name).unlink(missing_ok=True)

    def _free_path(self, title: str) -> Path:
        # The ending keeps clear of names that Windows reserves, such as "con".
        stem = "-".join(re.findall(r"\w+", title.lower()))[:50]
        paths = (self._folder / f"{stem or 'scenario'}-{number}.yaml" for number in count(1))
        return next(path for path in paths if not path.exists())
