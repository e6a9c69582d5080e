"""An experiment as one file for a colleague. Opening one only adds. Both block."""

import hashlib
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from elbench_desktop.app.experiments import save_experiment
from elbench_desktop.app.fields import validated
from elbench_desktop.app.pasted.collection import replies_path
from elbench_desktop.app.transfer import received
from elbench_desktop.app.transfer import sharing_archive as archive
from elbench_desktop.app.transfer.folders import put_back, scratch
from elbench_desktop.app.transfer.sharing_paths import FILES, Packing, anchor
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.core.seeds import digest
from elbench_desktop.store import one_run, snapshots
from elbench_desktop.store.database import FILE_NAME
from elbench_desktop.store.library import Library

SUFFIX = ".elbench"


class Received(NamedTuple):
    name: str
    run_id: str | None  # in this library
    file: Path | None  # the experiment file, if it has not run
    is_new: bool

    @property
    def text(self) -> str:
        if self.file:
            return tr("“{name}” has not run yet. It is in {path}.", name=self.name, path=self.file)
        if self.is_new:
            return tr("“{name}” is now in your Library, as {id}.", name=self.name, id=self.run_id)
        return tr("“{name}” was already in your Library, as {id}.", name=self.name, id=self.run_id)


def what_travels() -> str:
    return tr(
        "Your documents travel in this file: the whole of every question file, rubric, scenario "
        "and long text that the experiment uses, and any answers, marks and notes saved with "
        "it. Anyone who has the file can read them. It holds no key."
    )


def saved_text(path: Path, missing: tuple[str, ...]) -> str:
    saved = tr("Saved {path}.", path=path)
    gap = tr(
        "Your colleague cannot run it afresh, since these are no longer where they were: {files}.",
        files=", ".join(missing),
    )
    return f"{saved} {gap}" if missing else saved


def share(home: Path, what: str | Experiment, path: Path) -> tuple[str, ...]:
    """A run by its id, or an experiment. Returns the names of a run's files that are gone."""
    from elbench_desktop.suites.haystack.sources.documents import folder_contents

    if path.suffix.lower() != SUFFIX:
        raise InputError(tr("End the file's name with {ending}, or it won't open.", ending=SUFFIX))
    packing, members, fields = Packing(home), {}, None
    with scratch(home) as folder:
        if isinstance(what, Experiment):
            fields = what.model_dump(mode="json")
            packing.rewrite({"experiment": fields})
        else:
            with closing(Library(home)) as library:
                info = library.info(what)
            one_run.copy_run(home, what, folder, packing.rewrite)
            members = {FILE_NAME: folder / FILE_NAME} | _pasted(home, info)
        missing = [file for file in packing.places if not file.exists()]
        if missing and fields:
            raise InputError(tr("There is no file at {path}.", path=missing[0]))
        for file, place in packing.places.items():
            if file.is_dir():
                members |= {f"{place}/{name}": file / name for name in folder_contents(file)}
            elif file not in missing:
                members[place] = file
        archive.pack(path, fields, members)
    return tuple(file.name for file in missing)


def receive(home: Path, path: Path) -> Received:
    with scratch(home) as unpacked, scratch(home) as checked:
        fields = archive.unpack(path, unpacked)
        files = {
            file.relative_to(unpacked).as_posix(): file
            for file in (unpacked / FILES).rglob("*")
            if file.is_file()
        }
        # Named by what it holds, so that the same experiment always lands in the same folder.
        name = digest([fields, {member: _hash(file) for member, file in files.items()}])[:16]
        folder = (home / received.FOLDER / name).resolve()
        settings, info = {"experiment": fields}, None
        try:
            if fields is not None:
                anchor(folder, settings)
            elif info := one_run.only_run(unpacked):
                one_run.copy_run(unpacked, info.id, checked, partial(anchor, folder))
            else:
                raise archive.damaged(path)
        except (InputError, RuntimeError):
            raise archive.damaged(path) from None
        except ValueError:
            raise archive.unsafe(path) from None
        for member, file in files.items():
            received.keep(file, folder / member)
        if info is None:
            return _keep_experiment(validated(Experiment, settings["experiment"]), folder)
        for member, file in _pasted(unpacked, info).items():
            put_back(file.read_bytes(), home / member)
        merged = snapshots.merge(checked, home, {})
    return Received(info.name, [*merged.added, *merged.found][0], None, bool(merged.added))


def _keep_experiment(experiment: Experiment, folder: Path) -> Received:
    file = folder / received.EXPERIMENT_FILE
    if is_new := not file.exists():
        save_experiment(experiment, file)
    return Received(experiment.name, None, file, is_new)


def _pasted(home: Path, info: RunInfo) -> dict[str, Path]:
    files = (replies_path(home, info, model_id) for model_id in info.model_ids)
    return {file.relative_to(home).as_posix(): file for file in files if file.is_file()}


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
