"""Reading users' files, and writing files so that a failure loses nothing."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.limits import MB
from elbench_desktop.core.system_faults import cause_of

ENCODINGS = ("utf_8", "utf_16", "cp1252", "gb18030")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        check_size(path.stat().st_size, limit, path.name)
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(tr("There is no file at {path}.", path=path)) from None
    except OSError as error:
        raise InputError(
            tr("{path} cannot be read: {cause}.", path=path, cause=cause_of(error))
        ) from None


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(
            tr("{file} is larger than the limit of {mb} MB.", file=name, mb=limit // MB)
        )


def decode(data: bytes, name: str, encoding: str = "") -> str:
    return text_and_encoding(data, name, encoding)[0]


def text_and_encoding(data: bytes, name: str, encoding: str = "") -> tuple[str, str]:
    """The encoding is detected unless one is given."""
    from charset_normalizer import from_bytes

    # Chaos is no reason to refuse: question banks are full of symbols.
    allowed = [encoding] if encoding else list(ENCODINGS)
    matches = from_bytes(data, cp_isolation=allowed, threshold=math.inf)
    # They come best first, but bytes are next to never valid UTF-8 by chance.
    match = min(matches, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if match is None and encoding:
        raise InputError(
            tr("{file} is not written in {encoding}. Choose another.", file=name, encoding=encoding)
        )
    if match is None:
        raise InputError(tr("{file} is not a text file. Save it as UTF-8 text.", file=name))
    return str(match).replace("\r\n", "\n").replace("\r", "\n"), match.encoding


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path.name)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only once it is whole."""
    partial = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            tr(
                "{path} cannot be written: {cause}. Nothing was changed. Choose another place.",
                path=path,
                cause=cause_of(error),
            )
        ) from None
