"""Colleagues' documents: a folder for each shared experiment, named by what it holds."""

import shutil
from pathlib import Path

from elbench_desktop.app.transfer.zips import is_plain_name
from elbench_desktop.core import limits
from elbench_desktop.core.files import replacing
from elbench_desktop.store.library import Library

FOLDER = "received"
EXPERIMENT_FILE = "experiment.yaml"  # only where the experiment came without a run
_NAMED_DEPTH = 5  # received/DIGEST/files/NUMBER/NAME is the file or folder that a run names


def keep(source: Path, path: Path) -> None:
    """One that is there already stays, with any edits."""
    if not path.exists():
        with replacing(path) as copy:
            copy.write(source.read_bytes())


def in_use(home: Path, library: Library) -> set[Path]:
    """The folders that a stored run names, or that hold an experiment of their own."""
    return {
        folder
        for folder in (home / FOLDER).glob("*")
        if folder.is_dir()
        and ((folder / EXPERIMENT_FILE).exists() or library.settings_mention(folder.name))
    }


def remove(folders: set[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)  # a file held open must not spare the rest


def members(home: Path, library: Library) -> dict[str, Path]:
    """The files for a backup of this library."""
    files = (file for folder in in_use(home, library) for file in folder.rglob("*"))
    return {file.relative_to(home).as_posix(): file for file in sorted(files) if file.is_file()}


def can_hold(member: str) -> bool:
    names = member.split("/")
    return 2 < len(names) < _NAMED_DEPTH + limits.NESTING and all(map(is_plain_name, names))


def as_named(member: str) -> str:
    """A long text can be a folder of files, and then a run names the folder."""
    return "/".join(member.split("/")[:_NAMED_DEPTH])
