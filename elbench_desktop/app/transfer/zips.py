"""What both kinds of file share: a zip archive of members, with a list of contents."""

import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.store.snapshots import FORMAT

_LAYOUT = 1
_PLAIN_NAME = re.compile(r'[^\x00-\x1f<>:"/\\|?*]{1,200}')
FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    msgspec.DecodeError,
    FileExistsError,
    NotADirectoryError,
    IsADirectoryError,
)


class Header(msgspec.Struct, frozen=True, kw_only=True):
    """The part of a list of contents that every version of the app can read."""

    layout: int = _LAYOUT
    results_format: int = FORMAT


def is_too_new(listed: bytes) -> bool:
    header = msgspec.json.decode(listed, type=Header)
    return header.layout > _LAYOUT or header.results_format > FORMAT


def is_plain_name(name: str) -> bool:
    """It names one file in its own folder, on every system."""
    return bool(_PLAIN_NAME.fullmatch(name.rstrip(". "))) and not (
        PureWindowsPath(name).is_reserved()
    )


def odd_name(path: Path) -> InputError:
    return InputError(
        tr("Not every computer allows the name of {path}. Rename it first.", path=path)
    )


def pack(path: Path, contents: Header, members: Mapping[str, Path], name: str) -> None:
    with (
        replacing(path) as file,
        zipfile.ZipFile(
            file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.writestr(name, msgspec.json.encode(contents))
        for member, source in members.items():
            archive.write(source, member)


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
