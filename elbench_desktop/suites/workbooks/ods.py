"""LibreOffice workbooks, which store the text that each cell shows."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from elbench_desktop.core.archives import Archive, XmlStream
from elbench_desktop.suites.raised_text import shifted
from elbench_desktop.suites.workbooks.grid import (
    Sheet,
    became_a_date,
    check_width,
    formula_error,
    uncalculated,
)

_OFFICE, _TABLE, _TEXT, _STYLE, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_PARAGRAPH, _REPEATED = _TEXT + "p", _TABLE + "number-columns-repeated"
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_MOST_SPACES = 100


def sheets(archive: Archive) -> Iterator[Sheet]:
    styles: dict[str, str] = {}  # superscript, subscript or hidden, by name
    xml = XmlStream(archive.read("content.xml"), archive.name, workbook=True)
    for element in xml.find(xml.root, "style", "table"):
        if element.tag == _STYLE + "style":
            styles[element.get(_STYLE + "name", "")] = _effect(xml.whole(element))
        elif element.tag == _TABLE + "table":
            hidden = styles.get(element.get(_TABLE + "style-name", "")) == "hidden"
            sheet, number = Sheet(element.get(_TABLE + "name", ""), hidden=hidden), 1
            for row in xml.take(element, "table-row"):
                cells = _cells(row, number, sheet, styles, archive.name)
                repeats = int(row.get(_TABLE + "number-rows-repeated", 1))
                for copy in range(repeats if cells else 0):
                    sheet.add(number + copy, cells, archive.name)
                number += repeats
            yield sheet


def _effect(style: Element) -> str:
    for part in style:
        if part.get(_TABLE + "display") == "false":
            return "hidden"
        if not (position := part.get(_STYLE + "text-position", "0")).startswith("0"):
            return "subscript" if position.startswith(("sub", "-")) else "superscript"
    return ""


def _cells(row: Element, number: int, sheet: Sheet, styles: dict[str, str], file: str) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        repeats = max(1, int(cell.get(_REPEATED, 1)))
        if any(part.tag.startswith(_DRAW) for part in cell):
            sheet.pictures.add(number)
        if text := _cell(cell, styles):
            check_width(column + repeats, file)
            cells += [""] * (column - len(cells)) + [text] * repeats
            down = int(cell.get(_TABLE + "number-rows-spanned", 1)) - 1
            across = int(cell.get(_TABLE + "number-columns-spanned", 1)) - 1
            if down or across:
                sheet.merged.append((number, column, number + down, column + across))
        column += repeats
    return cells


def _cell(cell: Element, styles: dict[str, str]) -> str:
    lines = [_text(part, styles) for part in cell if part.tag == _PARAGRAPH]
    text, kind = "\n".join(lines).strip(), cell.get(_OFFICE + "value-type")
    if cell.get(_CALC_TYPE) == "error":
        return formula_error()
    if kind == "date" and len(re.findall(r"\d+|[A-Za-z]+", text)) < 3:
        return became_a_date()
    if lines:
        return text
    stored = cell.get(_OFFICE + "value") or cell.get(_OFFICE + "boolean-value")
    return stored or (uncalculated() if cell.get(_TABLE + "formula") else "")


def _text(element: Element, styles: dict[str, str]) -> str:
    text = element.text or ""
    for part in element:
        if space := _SPACES.get(part.tag):
            text += space * min(int(part.get(_TEXT + "c", 1)), _MOST_SPACES)
        else:
            text += shifted(_text(part, styles), styles.get(part.get(_TEXT + "style-name", ""), ""))
        text += part.tail or ""
    return text
