"""An Excel workbook as rows of named text."""

from collections.abc import Sequence

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.elbench.registry import folded_name
from elbench_desktop.suites.rows import Rows
from elbench_desktop.suites.workbooks.grid import Flawed, Sheet, column_letter
from elbench_desktop.suites.workbooks.reading import read_workbook


def workbook_rows(data: bytes, name: str, fields: Sequence[str]) -> Rows:
    """The rows below the first heading that names the first field, on whichever sheet."""
    column = fields[0]
    spellings = {_bare(field): field for field in fields}
    for sheet in read_workbook(data, name):
        for number, cells in sheet.rows.items():
            names = [spellings.get(_bare(cell), "") for cell in cells]
            if column in names:
                return _rows_below(sheet, number, {i: n for i, n in enumerate(names) if n})
    raise InputError(
        tr("{file} has no column headed “{column}”. Nothing was changed.", file=name, column=column)
    )


def _rows_below(sheet: Sheet, heading: int, fields: dict[int, str]) -> Rows:
    for number, cells in sheet.rows.items():
        if number <= heading or cells == sheet.rows[heading]:
            continue
        where = tr("row {n}", n=number)
        used = {index: cells[index] if index < len(cells) else "" for index in fields}
        lost = next((index for index, cell in used.items() if isinstance(cell, Flawed)), None)
        if lost is None:
            yield where, {fields[index]: str(cell) for index, cell in used.items()}
        else:
            reason = tr("column {letter} {flaw}", letter=column_letter(lost), flaw=used[lost])
            yield Skipped(where, reason)


def _bare(heading: str) -> str:
    return "".join(folded_name(heading).replace("_", " ").split())
