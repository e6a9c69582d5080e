"""A sheet's XML piece by piece, since a large one would fill the memory as a tree."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse as guarded

from elbench_desktop.core import limits
from elbench_desktop.core.archives import damaged
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.rows import nested_too_deeply


def stream(data: bytes, file: str, *names: str) -> Iterator[Element]:
    """Each element of these names once it is whole, emptied afterwards to save memory."""
    endings, depth = tuple("}" + name for name in names), 0
    try:
        # Entities can only be declared before the root, so the fast parser is safe after it.
        next(guarded(io.BytesIO(data), ("start",), forbid_dtd=True))
        for event, element in iterparse(io.BytesIO(data), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise nested_too_deeply(file)
            if event == "end" and element.tag.endswith(endings):
                yield element
                element.clear()
    except DefusedXmlException:
        raise InputError(
            tr("{file} defines XML entities, so it was not read. Save a fresh copy.", file=file)
        ) from None
    except (SyntaxError, LookupError, ValueError):
        raise damaged(file) from None
