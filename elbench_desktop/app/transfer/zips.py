"""What both kinds of file share: a zip archive of members, with a list of contents."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.store.snapshots import FORMAT

_LAYOUT = 1
_PLAIN_NAME = re.compile(r'[^\x00-\x1f<>:"/\\|?*]{1,200}')
_FAULTS = (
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


@contextmanager
def opened(
    path: Path, name: str, damaged: Callable[[Path], InputError]
) -> Iterator[tuple[zipfile.ZipFile, bytes]]:
    """The archive and its list of contents. Faults in unpacking it count as damage too."""
    if not path.is_file():
        raise InputError(tr("There is no file at {path}.", path=path))
    try:
        with zipfile.ZipFile(path) as archive:
            if name not in archive.namelist() or not all(map(_is_like_ours, archive.infolist())):
                raise damaged(path)
            with archive.open(name) as file:
                listed = file.read(20 * limits.MB)
            yield archive, listed
    except _FAULTS:
        raise damaged(path) from None


def _is_like_ours(entry: zipfile.ZipInfo) -> bool:
    packings = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
    return entry.compress_type in packings and entry.header_offset >= 0
