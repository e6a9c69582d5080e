"""Writing spreadsheets in which text stays text: nothing becomes a formula, number or link."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from traceback import walk_tb
from typing import Any

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr

Cell = str | int | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
CELL_CHARACTERS = 32_767
_COLUMN_WIDTH = 18


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Iterable[Sequence[Cell]]  # the first holds the headings
    widths: Sequence[int] = ()  # of the first columns, in characters
    wrap: bool = True  # else every row is one line high


def write_workbook(path: Path, sheets: Iterable[Sheet]) -> None:
    """Rows pass through temporary files, so that their number does not decide the memory used."""
    from tempfile import TemporaryDirectory

    import xlsxwriter  # type: ignore[import-untyped]

    with replacing(path) as file, TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(file, options)
        try:
            for sheet in sheets:
                _write_sheet(book, sheet)
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            _close_files(book, error.args[0])
            raise error.args[0] from None  # the OSError, which `replacing` explains
        except BaseException as error:
            _close_files(book, error)
            raise


def _close_files(book: Any, error: BaseException) -> None:
    """After a failure XlsxWriter leaves its files open, and Windows deletes no open file.

    Its archive, which only the traceback holds, would print an error when it is collected.
    """
    from zipfile import ZipFile

    held = (value for frame, _ in walk_tb(error.__traceback__) for value in frame.f_locals.values())
    archives = [value for value in held if isinstance(value, ZipFile)]
    pages = [file for page in book.worksheets() for file in (page.fh, page.row_data_fh)]
    for file in (*archives, *pages):
        with suppress(OSError):
            file.close()


def _write_sheet(book: Any, sheet: Sheet) -> None:
    page = book.add_worksheet(sheet.name)
    # The text format also keeps 007 and 1/2 as they are typed into empty cells.
    text = book.add_format({"num_format": "@", "valign": "top", "text_wrap": sheet.wrap})
    number = book.add_format({"valign": "top"})
    heading = book.add_format({"bold": True, "bg_color": "#E8EEF7", "bottom": 1})
    page.freeze_panes(1, 0)
    columns = 0
    for down, cells in enumerate(sheet.rows):
        columns = max(columns, len(cells))
        for across, cell in enumerate(cells):
            if isinstance(cell, int | float):
                page.write_number(down, across, cell, number)
            elif cell:
                _check_fits(cell, down + 1)
                page.write_string(down, across, cell, text if down else heading)
    for across in range(columns):
        width = sheet.widths[across] if across < len(sheet.widths) else _COLUMN_WIDTH
        page.set_column(across, across, width, text)


def _check_fits(cell: str, row: int) -> None:
    if len(cell) > CELL_CHARACTERS:
        raise InputError(
            tr(
                "Row {row} has more text than a cell in Excel can hold. Nothing was saved. "
                "Choose another kind of file.",
                row=row,
            )
        )


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """With a byte-order mark, without which Excel misreads all but English."""
    with replacing(path) as file:
        csv.writer(codecs.getwriter("utf-8-sig")(file)).writerows(
            [_guarded(cell) if isinstance(cell, str) else cell for cell in cells] for cells in rows
        )


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def unguarded(cell: str) -> str:
    """A cell of a CSV file, without the apostrophe that keeps it from being a formula."""
    guarded = cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_STARTS)
    return cell[1:] if guarded else cell
