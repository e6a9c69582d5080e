"""Writing spreadsheets in which text stays text: nothing becomes a formula, number or link."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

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
    import xlsxwriter  # type: ignore[import-untyped]

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        # The text format also keeps 007 and 1/2 as they are typed into empty cells.
        plain = {"num_format": "@", "valign": "top"}
        number = book.add_format({"valign": "top"})
        heading = book.add_format({"bold": True, "bg_color": "#E8EEF7", "bottom": 1})
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            text = book.add_format(plain | {"text_wrap": sheet.wrap})
            page.freeze_panes(1, 0)
            columns = 0
            for down, cells in enumerate(sheet.rows):
                columns = max(columns, len(cells))
                for across, cell in enumerate(cells):
                    if isinstance(cell, int | float):
                        page.write_number(down, across, cell, number)
                    elif cell:
                        _check_fits(cell, down + 1)
                        look = text if down else heading
                        if cell.startswith("<r>") and cell.endswith("</r>"):
                            # In one piece, XlsxWriter would take this for its own markup.
                            page.write_rich_string(down, across, "<", "r", cell[2:], look)
                        else:
                            page.write_string(down, across, cell, look)
            for across in range(columns):
                width = sheet.widths[across] if across < len(sheet.widths) else _COLUMN_WIDTH
                page.set_column(across, across, width, text)
    with replacing(path) as file:
        file.write(data.getvalue())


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
    text = io.StringIO()
    csv.writer(text).writerows(
        [_guarded(cell) if isinstance(cell, str) else cell for cell in cells] for cells in rows
    )
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def unguarded(cell: str) -> str:
    """A cell of a CSV file, without the apostrophe that keeps it from being a formula."""
    guarded = cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_STARTS)
    return cell[1:] if guarded else cell
