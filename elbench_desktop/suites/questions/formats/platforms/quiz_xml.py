"""A quiz's XML. Exporters get the opening declaration wrong in ways that platforms forgive."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError

from elbench_desktop.core.archives import XmlStream, damaged
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<\?xml\b([^>]*+)>")
_ENCODING = re.compile(rb"""encoding\s*=\s*["'][\w.-]+["']""")


@contextmanager
def open_quiz(data: bytes, name: str) -> Iterator[XmlStream]:
    try:
        yield XmlStream(_mended(data, name), name)
    except InputError as refusal:
        if not isinstance(cause := refusal.__context__, ParseError):
            raise
        raise InputError(
            tr(
                "{file} is empty, cut short or damaged at line {line}. Nothing was changed. "
                "Export the questions again and choose that file.",
                file=name,
                line=cause.position[0],
            )
        ) from None


def _mended(data: bytes, name: str) -> bytes:
    if declared := _DECLARATION.match(data):
        encoding = _ENCODING.search(declared[1])
        if encoding and b"gb" in encoding[0].lower():  # the XML parser knows no Chinese encoding
            try:
                return data[declared.end() :].decode("gb18030").encode()
            except UnicodeDecodeError:
                raise damaged(name) from None
        mended = b'<?xml version="1.0" %b?>' % (encoding[0] if encoding else b"")
        return mended + memoryview(data)[declared.end() :]
    return data
