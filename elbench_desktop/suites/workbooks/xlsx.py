"""Excel workbooks. Read here, since the fast libraries drop number formats and superscripts."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from elbench_desktop.core.archives import Archive, XmlStream
from elbench_desktop.suites.raised_text import shifted
from elbench_desktop.suites.workbooks.grid import Sheet, check_width, formula_error, uncalculated
from elbench_desktop.suites.workbooks.number_formats import BUILT_IN, shown

WORKBOOK = "xl/workbook.xml"
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_DIGITS = "0123456789"


@dataclass(frozen=True)
class _Book:
    archive: Archive
    strings: list[str]
    formats: dict[str, str]  # by the number of the style
    from_1904: bool
    stale: bool  # written by a program that left the formulas for Excel to work out


def sheets(archive: Archive) -> Iterator[Sheet]:
    root, links = archive.xml(WORKBOOK), _links(archive, WORKBOOK)
    parts = dict(links.values())
    strings = _each(archive, parts["sharedStrings"], "si") if "sharedStrings" in parts else ()
    book = _Book(
        archive,
        [_rich_text(entry) for entry in strings],
        _formats(archive.xml(parts["styles"])) if "styles" in parts else {},
        from_1904=any(e.get("date1904") in ("1", "true") for e in root.iter("workbookPr")),
        stale=any(e.get("fullCalcOnLoad") in ("1", "true") for e in root.iter("calcPr")),
    )
    for entry in root.iterfind("sheets/sheet"):
        kind, path = links.pop(entry.attrib["id"])
        if kind == "worksheet":
            hidden = entry.get("state", "visible") != "visible"
            yield _filled(Sheet(entry.get("name", ""), hidden=hidden), path, book)


def _each(archive: Archive, part: str, *names: str) -> Iterator[Element]:
    xml = XmlStream(archive.read(part), archive.name, workbook=True)
    return xml.take(xml.root, *names)


def _links(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and path of each part that this one refers to."""
    folder, name = posixpath.split(part)
    listing = f"{folder}/_rels/{name}.rels"
    return {
        link.attrib["Id"]: (
            link.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])),
        )
        for link in (archive.xml(listing) if listing in archive else ())
    }


def _formats(styles: Element) -> dict[str, str]:
    codes = BUILT_IN | {
        int(entry.attrib["numFmtId"]): entry.attrib["formatCode"]
        for entry in styles.iterfind("numFmts/numFmt")
    }
    return {
        str(number): codes.get(int(style.get("numFmtId", 0)), "")
        for number, style in enumerate(styles.iterfind("cellXfs/xf"))
    }


def _rich_text(entry: Element) -> str:
    text = ""
    for part in entry:
        if part.tag.endswith("}t"):
            text += part.text or ""
        elif part.tag.endswith("}r"):
            run, place = part.findtext("{*}t", ""), part.find("{*}rPr/{*}vertAlign")
            text += run if place is None else shifted(run, place.get("val", ""))
    if "_x" in text:
        text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    return text.replace("\r\n", "\n").strip()


def _filled(sheet: Sheet, path: str, book: _Book) -> Sheet:
    file, number = book.archive.name, 0
    for element in _each(book.archive, path, "row", "mergeCell"):
        if area := element.get("ref"):
            first, _, last = area.partition(":")
            sheet.merged.append((*_position(first), *_position(last or first)))
            continue
        number = int(element.get("r") or number + 1)
        space = element.tag.removesuffix("row")
        cells: list[str] = []
        column = -1
        for cell in element:
            place = cell.get("r")
            column = _column(place.rstrip(_DIGITS)) if place else column + 1
            if len(cell) and (text := _cell(cell, space, book)):
                if column > len(cells):
                    check_width(column, file)
                    cells += [""] * (column - len(cells))
                cells.append(text)
        sheet.add(number, cells, file)
    for kind, drawing in _links(book.archive, path).values():
        if kind == "drawing":
            anchors = book.archive.xml(drawing).iterfind(".//from/row")
            sheet.pictures.update(int(row.text or 0) + 1 for row in anchors)
    return sheet


def _cell(cell: Element, space: str, book: _Book) -> str:
    kind, value = cell.get("t", "n"), cell.findtext(space + "v")
    if kind == "s":
        return book.strings[int(value)] if value else ""
    if kind == "inlineStr":
        return _rich_text(cell[-1])
    if cell[0].tag == space + "f" and (
        (not value and kind != "str") or (book.stale and value == "0")
    ):
        return uncalculated()
    if kind == "e":
        return formula_error()
    if kind == "b":
        return "TRUE" if value == "1" else "FALSE"
    if kind == "n" and value:
        return shown(float(value), book.formats.get(cell.get("s", "0"), ""), book.from_1904)
    return (value or "").strip()


def _position(place: str) -> tuple[int, int]:
    letters = place.rstrip(_DIGITS)
    return int(place[len(letters) :]), _column(letters)


@lru_cache(1024)
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**i for i, letter in enumerate(letters[:-5:-1])) - 1
