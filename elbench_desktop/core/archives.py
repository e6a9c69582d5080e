"""Reading zip archives and XML from anywhere, within the limits. Nothing is unpacked to disk."""

import io
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.language import tr

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others all at once
_READS_BETWEEN_RESTS = 50
_XML_ELEMENTS = 5_000_000
_XML_STEP = 16_384  # bytes


class Archive:
    """A zip file in memory. `name` is what messages call it."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_FAULTS:
            raise damaged(name) from None
        check_unpacked_size(self._zip, name)
        self._reads = count(1)
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}

    def __contains__(self, member: str) -> bool:
        return _key(member) in self._entries

    def names(self) -> list[str]:
        return self._zip.namelist()

    def read(self, member: str) -> bytes:
        if member not in self:
            raise damaged(self.name)
        if next(self._reads) % _READS_BETWEEN_RESTS == 0:
            # zlib lets go of the interpreter too briefly for the window to take it, yet each
            # time makes the window start its wait again.
            time.sleep(0.0001)
        try:
            return unpack(self._zip, self._entries[_key(member)])
        except ZIP_FAULTS:
            raise damaged(self.name) from None

    def xml(self, member: str) -> Element:
        return parse_xml(self.read(member), self.name)


def unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Never more than the size that the archive states. Raises one of ZIP_FAULTS."""
    if entry.compress_type not in _BOUNDED:
        raise zipfile.BadZipFile
    with archive.open(entry) as file, io.BytesIO() as unpacked:
        shutil.copyfileobj(file, unpacked)  # one large read would hold up the window
        return unpacked.getvalue()


def check_unpacked_size(archive: zipfile.ZipFile, name: str) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(
            tr(
                "{file} unpacks to more than the limit of {mb} MB. Nothing was changed.",
                file=name,
                mb=limits.UNPACKED_BYTES // limits.MB,
            )
        )


class XmlStream:
    """XML that is parsed only as far as it is asked for, since a large tree fills the memory.

    An element has its name and attributes at once, but its content only when it is `whole`.
    Namespaces are dropped from all names, except in a `workbook`, which needs them and is limited
    by its rows and columns rather than by its elements.
    """

    def __init__(self, data: bytes, name: str, *, workbook: bool = False) -> None:
        self._open: list[Element] = []  # begun but not ended, outermost first
        self._steps = _parse_in_steps(data, name, self._open, workbook)
        self.root = next(self._steps)

    def whole(self, element: Element) -> Element:
        while element in self._open:
            next(self._steps)
        return element

    def children(self, parent: Element) -> Iterator[Element]:
        done = 0
        while parent in self._open:
            begun = parent[done:]
            done += len(begun)
            yield from begun
            if not begun:
                next(self._steps)
        yield from parent[done:]

    def find(self, parent: Element, *names: str) -> Iterator[Element]:
        """The outermost elements of these names, in any namespace."""
        for child in self.children(parent):
            if _plain(child.tag) in names:
                yield child
            else:
                yield from self.find(child, *names)

    def take(self, parent: Element, *names: str) -> Iterator[Element]:
        """The same, but each is whole, and is emptied once it has been read."""
        for element in self.find(parent, *names):
            yield self.whole(element)
            element.clear()


@collection_paused()
def parse_xml(data: bytes, name: str) -> Element:
    xml = XmlStream(data, name)
    return xml.whole(xml.root)


def _parse_in_steps(
    data: bytes, name: str, unended: list[Element], workbook: bool
) -> Iterator[Element]:
    """Gives the root after each step, with `unended` up to date."""
    parser: Any = XMLPullParser(("start", "end"))
    elements = 0
    try:
        # Entities can be defined only in a DOCTYPE, so past that the far quicker parser is safe.
        if b"<!DOCTYPE" in data or b"\0" in data:
            next(iterparse(io.BytesIO(data), ("start",)))
        for at in range(0, len(data) + _XML_STEP, _XML_STEP):
            if at < len(data):
                parser.feed(data[at : at + _XML_STEP])
            else:
                parser.close()
            for event, element in parser.read_events():
                if event == "end":
                    unended.pop()
                    continue
                unended.append(element)
                if not workbook:
                    elements += 1
                    element.tag = _plain(element.tag)
                    if "}" in "".join(element.keys()):
                        element.attrib = {_plain(key): value for key, value in element.items()}
                if len(unended) > limits.NESTING or elements > _XML_ELEMENTS:
                    raise _too_intricate(name)
            if unended:  # so the root is whole only once the rest of the file has proved sound
                yield unended[0]
    except DefusedXmlException:
        raise InputError(
            tr(
                "{file} defines XML entities, which can swell without limit or pull in other "
                "files, so it was not read. Save a fresh copy and choose that.",
                file=name,
            )
        ) from None
    except (ParseError, LookupError, ValueError):
        raise damaged(name) from None
    yield element  # the last to end


@lru_cache(1024)
def _plain(name: str) -> str:
    return name.rpartition("}")[2]


def damaged(name: str) -> InputError:
    return InputError(
        tr(
            "{file} cannot be opened; it may be damaged or have a password. Nothing was changed. "
            "Save a fresh copy without a password and choose that.",
            file=name,
        )
    )


def _too_intricate(name: str) -> InputError:
    return InputError(
        tr(
            "{file} is past the limit of {elements:,} parts, nested {depth} deep. "
            "Nothing was changed.",
            file=name,
            elements=_XML_ELEMENTS,
            depth=limits.NESTING,
        )
    )


def _key(member: str) -> str:
    return member.replace("\\", "/").lstrip("/").casefold()
