"""Workbooks, CSV files and pasted cells, with one question to a row."""

from collections.abc import Iterator

from msgspec.structs import replace

from elbench_desktop.core.files import decode
from elbench_desktop.core.inventory import (
    Ambiguity,
    Column,
    Hints,
    Question,
    Reading,
    SheetReading,
    Skipped,
)
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.sheets import delimited
from elbench_desktop.suites.questions.formats.sheets.columns import (
    Layout,
    heading_count,
    layout_of,
    personal_columns,
)
from elbench_desktop.suites.questions.formats.sheets.keys import Unsettled
from elbench_desktop.suites.questions.formats.sheets.rows import questions
from elbench_desktop.suites.workbooks import WORKBOOK_SUFFIXES
from elbench_desktop.suites.workbooks.grid import Flawed, Sheet, column_letter
from elbench_desktop.suites.workbooks.reading import is_old_excel, read_workbook


def looks_like(text: str) -> bool:
    """A tab after “1.” or “A)” is only a list from a word processor."""
    separator, rows = delimited.sample(text)
    if any(heading_count(row) > 1 for row in rows):
        return True
    cells = [row for row in rows if sum(len(cell) > 4 for cell in row[:-1])]
    return separator == "\t" and len(cells) * 2 > len(rows)


def read(data: bytes, name: str, hints: Hints) -> Iterator[Found | Reading]:
    sheets = [sheet for sheet in read_sheets(data, name, hints) if sheet.rows]
    return read_grids(sheets, name, hints, old_excel=is_old_excel(data))


def read_grids(
    sheets: list[Sheet], name: str, hints: Hints, *, old_excel: bool = False
) -> Iterator[Found | Reading]:
    layouts = [layout_of(sheet, hints) for sheet in sheets]
    personal = [personal_columns(sheet) for sheet in sheets]
    warnings = [_personal_warning(names) for names in personal if names]
    if old_excel:
        warnings.append(
            tr("Pictures in an .xls file go unnoticed. Save it as .xlsx if it has any.")
        )
    ambiguities: dict[str, Ambiguity] = {}
    owners: dict[str, str] = {}  # the sheet that first used each id
    headed = any(layout.heading_row for layout in layouts)
    described = []
    for sheet, layout, names in zip(sheets, layouts, personal, strict=True):
        reason = _why_unread(sheet, layout, hints, may_guess=not (headed or names))
        if reason and "question" in layout.roles:  # a guess that is not acted on is not shown
            layout = replace(layout, roles=["ignore"] * len(layout.roles))
        described.append(_described(sheet, layout))
        if reason:
            where = tr("sheet {name}", name=sheet.name or name)
            if headed and not layout.heading_row:  # notes beside the questions
                warnings.append(tr("Not read ({where}): {reason}.", where=where, reason=reason))
            else:
                yield Skipped(where, reason)
            continue
        if not layout.heading_row:
            warnings.append(tr("No headings were found. Check what each column was taken for."))
        for number, found in questions(sheet, layout, hints):
            where = sheet.where(number)
            if isinstance(found, Question):
                if found.id and owners.setdefault(found.id, sheet.name) != sheet.name:
                    found = replace(found, id=f"{sheet.name}-{found.id}")
                yield where, found
                continue
            if isinstance(found, Unsettled):
                ambiguities[found.ambiguity.hint] = found.ambiguity
            yield Skipped(where, str(found), *_remains(sheet.rows[number], layout))
    yield Reading(
        sheets=tuple(described),
        ambiguities=tuple(ambiguities.values()),
        warnings=tuple(dict.fromkeys(warnings)),
        personal_data=any(personal),
    )


def _remains(row: tuple[str, ...], layout: Layout) -> tuple[str, tuple[str, ...]]:
    """The question and options of a row that is left out."""
    cells = [
        (role, "" if isinstance(cell, Flawed) else str(cell))
        for role, cell in zip(layout.roles, row, strict=False)
    ]
    text = "\n\n".join(cell for role, cell in cells if cell and role in ("passage", "question"))
    return text, tuple(cell for role, cell in cells if role == "option")


def read_sheets(data: bytes, name: str, hints: Hints) -> list[Sheet]:
    if name.lower().endswith(WORKBOOK_SUFFIXES):
        return read_workbook(data, name)
    return [delimited.sheet(decode(data, name, hints.encoding), name)]


def _why_unread(sheet: Sheet, layout: Layout, hints: Hints, may_guess: bool) -> str:
    chosen = sheet.name in hints.heading_row or any(
        column.rpartition("!")[0] == sheet.name for column in hints.columns
    )
    if sheet.hidden and not chosen:
        return tr("it is hidden")
    if "question" not in layout.roles or not (layout.heading_row or may_guess or chosen):
        return tr("no column is headed “Question”")
    return ""


def _personal_warning(columns: list[str]) -> str:
    return tr(
        "This looks like pupils' personal data (columns: {columns}). Questions are sent to the "
        "companies that run the models, so remove names and other details first.",
        columns=", ".join(columns),
    )


def _described(sheet: Sheet, layout: Layout) -> SheetReading:
    columns = zip(layout.headings, layout.roles, strict=True)
    return SheetReading(
        sheet.name,
        layout.heading_row,
        tuple(Column(column_letter(i), str(text), role) for i, (text, role) in enumerate(columns)),
    )
