"""The .elbench file: a zip archive of one experiment, the files that it names and its run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from elbench_desktop.app.transfer import backup_archive, zips
from elbench_desktop.app.transfer.sharing_paths import FILES
from elbench_desktop.core import limits
from elbench_desktop.core.archives import check_unpacked_size
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.store.database import FILE_NAME

_CONTENTS = "elbench-experiment.json"
_MOST_FILES = 25_000


class _Contents(zips.Header, frozen=True, kw_only=True):
    experiment: dict[str, Any] | None  # one that has not run; a run holds its own


def pack(path: Path, experiment: dict[str, Any] | None, members: Mapping[str, Path]) -> None:
    if odd := [file for member, file in members.items() if not _can_hold(member)]:
        raise zips.odd_name(odd[0])
    size = sum(file.stat().st_size for file in members.values())
    if size > limits.UNPACKED_BYTES - limits.MB or len(members) >= _MOST_FILES:
        raise InputError(
            tr(
                "This experiment is past the limit of {mb} MB or {files:,} files for one file, so "
                "it was not saved. Export its report instead.",
                mb=limits.UNPACKED_BYTES // limits.MB,
                files=_MOST_FILES,
            )
        )
    zips.pack(path, _Contents(experiment=experiment), members, _CONTENTS)


def unpack(path: Path, folder: Path) -> dict[str, Any] | None:
    """The experiment's fields, if it has not run."""
    with zips.opened(path, _CONTENTS, damaged) as (archive, listed):
        if zips.is_too_new(listed):
            raise InputError(
                tr(
                    "{file} was made by a newer version of ELBench Desktop. Nothing was "
                    "changed. Install the newest version to open it.",
                    file=path.name,
                )
            )
        check_unpacked_size(archive, path.name)
        members = [member for member in archive.namelist() if member != _CONTENTS]
        if len(members) > _MOST_FILES:
            raise damaged(path)
        if not all(map(_can_hold, members)):
            raise unsafe(path)
        archive.extractall(folder, members)
        return msgspec.json.decode(listed, type=_Contents).experiment


def damaged(path: Path) -> InputError:
    return InputError(
        tr(
            "{file} is damaged, or is not an experiment saved by ELBench Desktop. Nothing was "
            "changed. Ask for a fresh copy.",
            file=path.name,
        )
    )


def unsafe(path: Path) -> InputError:
    return InputError(
        tr(
            "{file} points to files outside itself, which could be unsafe, so it was not opened. "
            "Nothing was changed. Ask for a fresh copy.",
            file=path.name,
        )
    )


def _can_hold(member: str) -> bool:
    top, *names = member.split("/")
    if top == FILES:
        return 1 < len(names) < limits.NESTING and all(map(zips.is_plain_name, names))
    return member == FILE_NAME or (top == "replies" and backup_archive.can_hold(member))
