"""Workbooks of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd

from elbench_desktop.core.archives import damaged
from elbench_desktop.suites.raised_text import shifted
from elbench_desktop.suites.workbooks.grid import Sheet, formula_error
from elbench_desktop.suites.workbooks.number_formats import BUILT_IN, shown

_PLACES = {1: "superscript", 2: "subscript"}


def sheets(data: bytes, name: str) -> Iterator[Sheet]:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception:  # xlrd lets all kinds out of a damaged file
        raise damaged(name) from None
    codes = {key: entry.format_str or "" for key, entry in book.format_map.items()} | BUILT_IN
    formats = [codes.get(style.format_key, "") for style in book.xf_list]
    for source in book.sheets():
        sheet = Sheet(source.name, hidden=bool(source.visibility))
        sheet.merged = [(t + 1, left, b, right - 1) for t, b, left, right in source.merged_cells]
        for row in range(source.nrows):
            cells = [_cell(source, row, column, formats) for column in range(source.row_len(row))]
            sheet.add(row + 1, cells, name)
        yield sheet


def _cell(source: Any, row: int, column: int, formats: list[str]) -> str:
    kind, value = source.cell_type(row, column), source.cell_value(row, column)
    if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return shown(value, formats[source.cell_xf_index(row, column)], source.book.datemode)
    if kind == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if value else "FALSE"
    if kind == xlrd.XL_CELL_ERROR:
        return formula_error()
    if runs := source.rich_text_runlist_map.get((row, column)):
        value = value[: runs[0][0]] + "".join(
            shifted(value[start:end], _PLACES.get(source.book.font_list[font].escapement, ""))
            for (start, font), (end, _) in pairwise([*runs, (None, 0)])
        )
    return str(value).strip()
