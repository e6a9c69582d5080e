"""Reading zip archives and XML from anywhere, within the limits. Nothing is unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, fromstring, iterparse

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.language import tr

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others all at once
_XML_ELEMENTS = 5_000_000


class Archive:
    """A zip file in memory. `name` is what messages call it."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS:
            raise damaged(name) from None
        check_unpacked_size(self._zip, name)
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}

    def __contains__(self, member: str) -> bool:
        return _key(member) in self._entries

    def names(self) -> list[str]:
        return self._zip.namelist()

    def read(self, member: str) -> bytes:
        entry = self._entries.get(_key(member))
        if entry is None or entry.compress_type not in _BOUNDED:
            raise damaged(self.name)
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)  # bounded, even if the size is misstated
        except _ZIP_FAULTS:
            raise damaged(self.name) from None

    def xml(self, member: str) -> Element:
        return parse_xml(self.read(member), self.name)


def check_unpacked_size(archive: zipfile.ZipFile, name: str) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(
            tr(
                "{file} unpacks to more than the limit of {mb} MB. Nothing was changed.",
                file=name,
                mb=limits.UNPACKED_BYTES // limits.MB,
            )
        )


@collection_paused()
def parse_xml(data: bytes, name: str) -> Element:
    """The root, with namespaces dropped from the names of all elements and attributes."""
    depth = elements = 0
    try:
        for event, element in _events(data):
            if event == "start":
                depth, elements = depth + 1, elements + 1
                if depth > limits.NESTING or elements > _XML_ELEMENTS:
                    raise _too_intricate(name)
                continue
            depth -= 1
            element.tag = element.tag.rpartition("}")[2]
            if "}" in "".join(element.keys()):
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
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
    root: Element = element  # the last to end
    return root


def _events(data: bytes) -> Iterable[tuple[str, Element]]:
    # Entities can be defined only in a DOCTYPE. Without one, the far quicker parser is safe.
    if b"<!DOCTYPE" in data or b"\0" in data:
        return iterparse(io.BytesIO(data), ("start", "end"), DefusedXMLParser(target=TreeBuilder()))
    if data.count(b"<") <= limits.NESTING:
        # Too few tags to pass a limit, so no starts need counting. A package has thousands such.
        return [("end", element) for element in fromstring(data).iter()][::-1]
    return iterparse(io.BytesIO(data), ("start", "end"))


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
