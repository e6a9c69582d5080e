"""The backup file: a zip archive of the results, the user's own files and a list of contents."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from elbench_desktop.app.transfer import received, zips
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.store.database import FILE_NAME

# Only what is named here goes in or comes out, so keys and consents never do.
FOLDERS = {"questions": ".jsonl", "rubrics": ".yaml", "scenarios": ".yaml", "replies": ".json"}

_CONTENTS = "elbench-backup.json"


class Contents(zips.Header, frozen=True, kw_only=True):
    files: dict[str, str]  # each member's path, as runs name it, on the computer it came from
    models: list[dict[str, Any]]
    needles: list[dict[str, Any]]


def can_hold(member: str) -> bool:
    folder, _, name = member.partition("/")
    if folder == received.FOLDER:
        return received.can_hold(member)
    return folder in FOLDERS and name.endswith(FOLDERS[folder]) and zips.is_plain_name(name)


def pack(path: Path, contents: Contents, members: Mapping[str, Path]) -> None:
    zips.pack(path, contents, members, _CONTENTS)


def unpack(path: Path, folder: Path) -> Contents:
    with zips.opened(path, _CONTENTS, damaged_backup) as (archive, listed):
        contents = _checked_contents(set(archive.namelist()), listed, path)
        if 2 * sum(e.file_size for e in archive.infolist()) > shutil.disk_usage(folder).free:
            raise InputError(
                tr(
                    "The disk has too little room to restore {file}. Nothing was changed. "
                    "Free some space and try again.",
                    file=path.name,
                )
            )
        archive.extractall(folder, [FILE_NAME, *contents.files])
    return contents


def damaged_backup(path: Path) -> InputError:
    return InputError(
        tr(
            "{file} is damaged, or is not a backup made by ELBench Desktop. Nothing was changed. "
            "Choose another backup.",
            file=path.name,
        )
    )


def _checked_contents(members: set[str], listed: bytes, path: Path) -> Contents:
    if zips.is_too_new(listed):
        raise InputError(
            tr(
                "{file} was made by a newer version of ELBench Desktop. Nothing was changed. "
                "Install the newest version to restore it.",
                file=path.name,
            )
        )
    if foreign := sorted(m for m in members - {_CONTENTS, FILE_NAME} if not can_hold(m)):
        raise InputError(
            tr(
                "{file} holds “{member}”, which does not belong in a backup and could be unsafe. "
                "Nothing was changed. Choose another backup.",
                file=path.name,
                member=foreign[0][:80],
            )
        )
    contents = msgspec.json.decode(listed, type=Contents)
    if members - {_CONTENTS} != {FILE_NAME, *contents.files}:
        raise damaged_backup(path)
    return contents
