"""Finding the registered files in a folder or a zip archive."""

import os
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from elbench_desktop.core import limits
from elbench_desktop.core.archives import ZIP_FAULTS, check_unpacked_size, unpack
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import check_size, read_bytes
from elbench_desktop.core.language import tr
from elbench_desktop.suites.elbench.registry import FileEntry, escapes, folded_name

Member = tuple[str, Callable[[], bytes]]  # a path with forward slashes, and how to read it

_FOLDER_DEPTH = 6  # room for wrappers, without searching a whole disk
_UTF8_NAME = 0x800


def find_files(source: Path, files: Mapping[str, FileEntry]) -> dict[str, bytes]:
    """The contents of each registered file that is there, by its id."""
    if source.is_dir():
        return _pick(_folder_members(source), files)
    if not source.exists():
        raise InputError(tr("There is no folder or file at {path}.", path=source))
    try:
        with zipfile.ZipFile(source) as archive:
            return _pick(_archive_members(archive, source.name, files.values()), files)
    except ZIP_FAULTS:
        raise InputError(
            tr(
                "{file} cannot be opened as a zip file; it may be damaged or have a password. "
                "Nothing was changed. Download it again, or choose the unpacked folder.",
                file=source.name,
            )
        ) from None


def _folder_members(source: Path) -> list[Member]:
    members: list[Member] = []
    for folder, subfolders, names in os.walk(source):
        deeper = len(Path(folder).relative_to(source).parts) < _FOLDER_DEPTH
        subfolders[:] = [name for name in subfolders if deeper and not name.startswith(".")]
        for path in (Path(folder, name) for name in names):
            members.append((path.as_posix(), partial(read_bytes, path, limits.QUESTION_FILE_BYTES)))
    return members


def _archive_members(
    archive: zipfile.ZipFile, name: str, files: Iterable[FileEntry]
) -> list[Member]:
    entries = archive.infolist()
    check_unpacked_size(archive, name)
    # Windows and macOS store Chinese names without saying how, so they read as code page 437.
    garbled = {
        step.encode(encoding).decode("cp437"): step
        for file in files
        for step in (*file.path.split("/"), *file.aliases)
        for encoding in ("utf-8", "gb18030")
    }
    members: list[Member] = []
    for entry in entries:
        if escapes(entry.filename):
            raise InputError(
                tr(
                    "{file} holds a path that leads outside it ({path}), so it is not safe to "
                    "use. Nothing was changed. Download the data again from its publisher.",
                    file=name,
                    path=entry.filename,
                )
            )
        steps = entry.filename.replace("\\", "/").split("/")
        if not entry.flag_bits & _UTF8_NAME:
            steps = [garbled.get(step, step) for step in steps]
        if not entry.is_dir():
            members.append(("/".join(steps), partial(_unpack, archive, entry)))
    return members


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    check_size(entry.file_size, limits.QUESTION_FILE_BYTES, entry.filename)
    return unpack(archive, entry)


def locate(paths: Iterable[str], files: Mapping[str, FileEntry]) -> dict[str, list[str]]:
    """Where each registered file may be, by its id. Its published place wins over others."""
    named: dict[str, list[str]] = {}
    for path in paths:
        named.setdefault(folded_name(PurePosixPath(path).name), []).append(path)
    found = {}
    for key, file in files.items():
        names = sorted({folded_name(name) for name in (file.name, *file.aliases)})
        places = tuple(folded_name(f"/{PurePosixPath(file.path).parent / name}") for name in names)
        if matches := [path for name in names for path in named.get(name, ())]:
            found[key] = [
                path for path in matches if folded_name(f"/{path}").endswith(places)
            ] or matches
    return found


def different_copies(file: FileEntry, paths: Iterable[str]) -> InputError:
    return InputError(
        tr(
            "There are different copies of {file}: {paths}. Nothing was changed. "
            "Choose a folder that holds only one.",
            file=file.name,
            paths=", ".join(sorted(paths)),
        )
    )


def _pick(members: list[Member], files: Mapping[str, FileEntry]) -> dict[str, bytes]:
    readers = dict(members)
    found = {}
    for key, paths in locate(readers, files).items():
        versions = {readers[path](): path for path in paths}
        if len(versions) > 1:
            raise different_copies(files[key], versions.values())
        found[key] = next(iter(versions))
    return found
