"""The backup file: a zip archive of the results, the user's own files and a list of contents."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.store.database import FILE_NAME
from elbench_desktop.store.snapshots import FORMAT

# Only what is named here goes in or comes out, so keys and consents never do.
FOLDERS = {"questions": ".jsonl", "rubrics": ".yaml", "scenarios": ".yaml", "replies": ".json"}

_CONTENTS = "elbench-backup.json"
_LAYOUT = 1
_PLAIN_NAME = re.compile(r'[^\x00-\x1f<>:"/\\|?*]{1,200}')
FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, msgspec.DecodeError)


class _Version(msgspec.Struct, frozen=True, kw_only=True):
    layout: int = _LAYOUT
    results_format: int = FORMAT


class Contents(_Version, frozen=True, kw_only=True):
    files: dict[str, str]  # each member's path on the computer that it came from
    models: list[dict[str, Any]]
    needles: list[dict[str, Any]]


def can_hold(member: str) -> bool:
    folder, _, name = member.partition("/")
    return folder in FOLDERS and name.endswith(FOLDERS[folder]) and is_plain_name(name)


def is_plain_name(name: str) -> bool:
    """It names one file in its own folder, on every system."""
    return bool(_PLAIN_NAME.fullmatch(name.rstrip(". "))) and not (
        PureWindowsPath(name).is_reserved()
    )


def odd_name(path: Path) -> InputError:
    return InputError(
        tr("Not every computer allows the name of {path}. Rename it first.", path=path)
    )


def pack(
    path: Path, contents: msgspec.Struct, members: Mapping[str, Path], name: str = _CONTENTS
) -> None:
    with (
        replacing(path) as file,
        zipfile.ZipFile(
            file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.writestr(name, msgspec.json.encode(contents))
        for member, source in members.items():
            archive.write(source, member)


def unpack(path: Path, folder: Path) -> Contents:
    if not path.is_file():
        raise InputError(tr("There is no file at {path}.", path=path))
    try:
        with zipfile.ZipFile(path) as archive:
            contents = _checked_contents(archive, path)
            if 2 * sum(e.file_size for e in archive.infolist()) > shutil.disk_usage(folder).free:
                raise InputError(
                    tr(
                        "The disk has too little room to restore {file}. Nothing was changed. "
                        "Free some space and try again.",
                        file=path.name,
                    )
                )
            archive.extractall(folder, [FILE_NAME, *contents.files])
    except FAULTS:
        raise damaged_backup(path) from None
    return contents


def damaged_backup(path: Path) -> InputError:
    return InputError(
        tr(
            "{file} is damaged, or is not a backup made by ELBench Desktop. Nothing was changed. "
            "Choose another backup.",
            file=path.name,
        )
    )


def read_contents(archive: zipfile.ZipFile, name: str) -> bytes | None:
    """The list of contents; None if there is none, or the archive is not packed as ours are."""
    packing = {entry.compress_type for entry in archive.infolist()}
    if (
        name not in archive.namelist()
        or packing - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
        or any(entry.header_offset < 0 for entry in archive.infolist())
    ):
        return None
    with archive.open(name) as file:
        return file.read(20 * limits.MB)


def _checked_contents(archive: zipfile.ZipFile, path: Path) -> Contents:
    members = set(archive.namelist())
    if (listed := read_contents(archive, _CONTENTS)) is None:
        raise damaged_backup(path)
    version = msgspec.json.decode(listed, type=_Version)
    if version.layout > _LAYOUT or version.results_format > FORMAT:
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
