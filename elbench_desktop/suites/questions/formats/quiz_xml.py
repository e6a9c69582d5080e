"""A quiz's XML. Exporters get the opening declaration wrong in ways that platforms forgive."""

import re
from xml.etree.ElementTree import Element

from elbench_desktop.core.archives import parse_xml

_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<\?xml\b([^>]*+)>")
_ENCODING = re.compile(rb"""encoding\s*=\s*["'][\w.-]+["']""")


def parse_quiz(data: bytes, name: str) -> Element:
    if declared := _DECLARATION.match(data):
        encoding = _ENCODING.search(declared[1])
        mended = b'<?xml version="1.0" %b?>' % (encoding[0] if encoding else b"")
        data = mended + data[declared.end() :]
    return parse_xml(data, name)
