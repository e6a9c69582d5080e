"""An Excel workbook as rows of named text."""

import io
import warnings
import zipfile
from collections.abc import Sequence
from itertools import islice

import openpyxl

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.elbench.registry import plain
from elbench_desktop.suites.rows import Rows

_COLUMNS = 100


def workbook_rows(data: bytes, name: str, fields: Sequence[str]) -> Rows:
    """The rows below the first heading that names the first field, on whichever sheet."""
    column = fields[0]
    spellings = {_bare(field): field for field in fields}
    for sheet in _sheets(data, name):
        named = ([spellings.get(_bare(cell), cell) for cell in cells] for cells in sheet)
        heading, names = next(
            ((n, row) for n, row in enumerate(named) if column in row), (None, [])
        )
        if heading is None:
            continue
        for number, cells in enumerate(sheet[heading + 1 :], heading + 2):
            if any(cells) and cells != sheet[heading]:
                yield tr("row {n}", n=number), dict(zip(names, cells, strict=False))
        return
    raise InputError(
        tr("{file} has no column headed “{column}”. Nothing was changed.", file=name, column=column)
    )


def _bare(heading: str) -> str:
    return "".join(plain(heading).replace("_", " ").split())


def _sheets(data: bytes, name: str) -> list[list[list[str]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        sheets = _cells(data) if unpacked <= limits.UNPACKED_BYTES else None
    except Exception:  # openpyxl raises whatever its parsers do
        raise InputError(
            tr(
                "{file} cannot be opened as an Excel workbook; it may be damaged or have a "
                "password. Nothing was changed. Download it again.",
                file=name,
            )
        ) from None
    if sheets is None or any(len(sheet) > limits.QUESTIONS and any(sheet[-1]) for sheet in sheets):
        raise InputError(
            tr(
                "{file} is past the limit of {mb} MB unpacked or {rows:,} rows. "
                "Nothing was changed.",
                file=name,
                mb=limits.UNPACKED_BYTES // limits.MB,
                rows=limits.QUESTIONS,
            )
        )
    return sheets


def _cells(data: bytes) -> list[list[list[str]]]:
    sheets = []
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state too small a size
            rows = islice(sheet.iter_rows(max_col=_COLUMNS, values_only=True), limits.QUESTIONS + 1)
            sheets.append([["" if c is None else str(c).strip() for c in row] for row in rows])
    return sheets
