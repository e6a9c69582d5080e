"""A sheet as the text that its cells show."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse

from elbench_desktop.core import limits
from elbench_desktop.core.archives import damaged
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.rows import check_count
from elbench_desktop.suites.scripts import subscript, superscript

MOST_COLUMNS = 256
_TITLE_ROWS = 50


class Number(str):
    """Stored as a number, so its decimal mark is a point."""


class Flawed(str):
    """A cell whose content is lost. Its text is the reason."""


@dataclass
class Sheet:
    """Rows count from 1 and columns from 0. Empty rows are left out."""

    name: str
    # Tuples of text cost the garbage collector nothing, which keeps a large file quick.
    rows: dict[int, tuple[str, ...]] = field(default_factory=dict)
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)  # top left bottom right
    pictures: set[int] = field(default_factory=set)  # rows
    hidden: bool = False
    separator: str = ""

    def add(self, number: int, cells: list[str], file: str) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            check_width(len(cells), file)
            self.rows[number] = tuple(cells)
            check_count(len(self.rows) - _TITLE_ROWS, file)


def check_width(columns: int, file: str) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            tr(
                "{file} has more than the limit of {limit} columns. Copy the questions to a new "
                "sheet and choose that.",
                file=file,
                limit=MOST_COLUMNS,
            )
        )


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def shifted(text: str, place: str) -> str:
    if place == "superscript":
        return superscript(text)
    return subscript(text) if place == "subscript" else text


def became_a_date() -> Flawed:
    return Flawed(
        tr(
            "holds a date that may have been typed as a fraction or a range; "
            "type it again with an apostrophe in front, such as '1/2"
        )
    )


def uncalculated() -> Flawed:
    return Flawed(tr("holds a formula with no result; open the file in Excel and save it again"))


def formula_error() -> Flawed:
    return Flawed(tr("shows an error, or a picture, in place of text"))


def stream(data: bytes, file: str, *names: str) -> Iterator[Element]:
    """Each element of these names once it is whole, emptied afterwards to save memory."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse as guarded

    endings, depth = tuple("}" + name for name in names), 0
    try:
        # Entities can only be declared before the root, so the fast parser is safe after it.
        next(guarded(io.BytesIO(data), ("start",), forbid_dtd=True))
        for event, element in iterparse(io.BytesIO(data), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise InputError(
                    tr(
                        "{file} is nested deeper than the limit of {limit}.",
                        file=file,
                        limit=limits.NESTING,
                    )
                )
            if event == "end" and element.tag.endswith(endings):
                yield element
                element.clear()
    except DefusedXmlException:
        raise InputError(
            tr("{file} defines XML entities, so it was not read. Save a fresh copy.", file=file)
        ) from None
    except (SyntaxError, LookupError, ValueError):
        raise damaged(file) from None
