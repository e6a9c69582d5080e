"""A sheet as the text that its cells show."""

from dataclasses import dataclass, field

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.rows import check_count

_MOST_COLUMNS = 256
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

    def where(self, number: int) -> str:
        if self.name:
            return tr("sheet {name}, row {n}", name=self.name, n=number)
        return tr("row {n}", n=number)


def check_width(columns: int, file: str) -> None:
    if columns > _MOST_COLUMNS:
        raise InputError(
            tr(
                "{file} has more than the limit of {limit} columns. Copy the questions to a new "
                "sheet and choose that.",
                file=file,
                limit=_MOST_COLUMNS,
            )
        )


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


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
