"""The files that an experiment names, on their way into a shared file and out of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from elbench_desktop.app.fields import validated
from elbench_desktop.app.transfer.zips import is_plain_name
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.settings import names_a_yaml_file
from elbench_desktop.suites.rubric_files import STANDARD_RUBRIC, rubric_files

FILES = "files"


class Packing:
    """Gives each file a place in the archive that says nothing of where it was."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.places: dict[Path, str] = {}

    def rewrite(self, settings: dict[str, Any]) -> None:
        experiment = settings["experiment"]
        for test in experiment["tests"]:
            for holder, field in (
                (test, "questions"),
                (test, "scenario"),
                (test.get("haystack", {}), "source"),
            ):
                if holder.get(field):
                    holder[field] = self._place(Path(holder[field]))
            if "questions" in test:
                rubric = self._rubric(test["rubric"] or STANDARD_RUBRIC)
                test["rubric"] = test["rubric"] if rubric == STANDARD_RUBRIC else rubric
        for model in experiment["models"]:
            model["file"] = model["file"] and self._place(Path(model["file"]))
        for rubric in settings.get("rubrics", {}).values():
            if rubric.get("source"):
                rubric["source"] = self._rubric(rubric["source"])
        for holder, field in (experiment, "notes"), (settings, "notes"), (settings, "reply_notes"):
            holder[field] = [self._without_folders(note) for note in holder.get(field, ())]

    def _place(self, path: Path) -> str:
        return self.places.setdefault(path, f"{FILES}/{len(self.places) + 1}/{path.name}")

    def _rubric(self, name: str) -> str:
        """One that comes with the app goes by its name; the user's own goes as a file."""
        if names_a_yaml_file(name):
            return self._place(Path(name))
        found = rubric_files(self._home, name)
        is_own = found and not found[-1].is_relative_to(shipped("configs"))
        return self._place(found[-1]) if is_own else name

    def _without_folders(self, note: str) -> str:
        for path in self.places:
            note = note.replace(str(path), path.name)
        return note


def anchor(folder: Path, settings: dict[str, Any]) -> None:
    """Point every path into `folder`. A ValueError if one leads anywhere else."""
    experiment = validated(Experiment, settings["experiment"], folder)
    paths = list(_paths(experiment.model_dump()))
    rubrics = [getattr(test, "rubric", None) for test in experiment.tests]
    names = [rubric for rubric in rubrics if isinstance(rubric, str) and rubric]
    for rubric in settings.get("rubrics", {}).values():
        if names_a_yaml_file(source := rubric.get("source", "")):
            paths.append((folder / source).resolve())
            rubric["source"] = str(paths[-1])
        elif source:
            names.append(source)
    if not all(path.is_relative_to(folder) for path in paths) or not all(map(is_plain_name, names)):
        raise ValueError("a path leaves the folder")
    settings["experiment"] = experiment.model_dump(mode="json")


def _paths(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _paths(part)
