"""Questions in a Word file: typed ones, and tables with a question in each row."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from elbench_desktop.core.archives import Archive
from elbench_desktop.core.inventory import Hints, Reading
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.sheets.columns import heading_count
from elbench_desktop.suites.questions.formats.sheets.reading import read_grids
from elbench_desktop.suites.questions.formats.typed.answer_key import KEY_HEADING
from elbench_desktop.suites.questions.formats.typed.drafts import loss
from elbench_desktop.suites.questions.formats.typed.lines import ANSWER, NUMBER, Line, first_letter
from elbench_desktop.suites.questions.formats.typed.numbered import read_lines
from elbench_desktop.suites.word.paragraphs import Paragraph, cell_text, read_paragraphs
from elbench_desktop.suites.workbooks.grid import Flawed, Sheet


def read(data: bytes, name: str, hints: Hints) -> Iterator[Found | Reading]:
    grids: list[Sheet] = []
    yield from read_lines(_typed_lines(Archive(data, name), grids))
    if grids:
        yield from read_grids(grids, name, hints)


def _typed_lines(archive: Archive, grids: list[Sheet]) -> Iterator[Line]:
    """Tables of questions are added to `grids` instead."""
    in_key = False
    numbered = enumerate(read_paragraphs(archive), start=1)
    for table, group in groupby(numbered, lambda entry: entry[1].table):
        first = list(islice(group, 3))
        rows = chain(first, group)  # noqa: B031 - the rest of it
        # After the title of an answer key, “Question | Answer” holds only numbers and keys.
        if table and not in_key and any(_heads_questions(row) for _, row in first):
            title = tr("Table {number}", number=table)
            grids.append(_grid(title, (row for _, row in rows), archive.name))
            continue
        for number, paragraph in rows:
            if not (in_key or table) and number > 2:
                in_key = bool(KEY_HEADING.match(paragraph.text))
            yield from _lines(paragraph, number)


def _heads_questions(row: Paragraph) -> bool:
    return heading_count([cell_text(cell) for cell in row.cells]) > 1


def _grid(title: str, rows: Iterable[Paragraph], name: str) -> Sheet:
    def shown(cell: tuple[Paragraph, ...]) -> str:
        if lost := next((part.lost for part in cell if part.lost), ""):
            return Flawed(loss(lost))
        return "\n".join(line.text for part in cell for line in _lines(part, 0)).strip()

    sheet = Sheet(title)
    for number, row in enumerate(rows, start=1):
        sheet.add(number, [shown(cell) for cell in row.cells], name)
    return sheet


def _lines(paragraph: Paragraph, number: int) -> Iterator[Line]:
    if paragraph.cells:
        yield from _row_lines(paragraph, number)
        return
    label = paragraph.label
    if label:
        label += ". " if label[-1].isalnum() and label.isascii() else " "
    text = label + paragraph.text
    stress = paragraph.stress and " " * len(label) + paragraph.stress
    start = 0
    for piece in text.split("\n"):
        marks = stress[start : start + len(piece)]
        yield Line(piece, number, True, paragraph.heading, marks, paragraph.lost)
        start += len(piece) + 1


def _row_lines(row: Paragraph, number: int) -> Iterator[Line]:
    """A table may only lay out questions and options, or may hold data that a question needs."""
    cells = [[line for part in cell for line in _lines(part, number)] for cell in row.cells]
    lines = [line.part(0) for cell in cells for line in cell if line.text.strip() or line.lost]
    if not lines:
        return
    first = lines[0]
    label = NUMBER.match(first.text)
    decimal = label and label[0].endswith(".") and first.text[label.end() :][:1].isdigit()
    if not ((label and not decimal) or first_letter(first) or ANSWER.match(first.text)):
        text = " | ".join(" ".join(line.text for line in cell).strip() for cell in cells)
        if len(cells) == 1:
            yield from lines
        else:
            yield Line(text, number, True, lost=row.lost, row=True)
        return
    ahead = ""  # a number or letter in a cell of its own
    for line in lines:
        if not ahead and len(line.text) < 9 and _is_label(line) and line is not lines[-1]:
            ahead = line.text + " "
            continue
        stress = line.stress and " " * len(ahead) + line.stress
        yield Line(ahead + line.text, number, True, stress=stress, lost=line.lost)
        ahead = ""


def _is_label(line: Line) -> bool:
    option = bool(first_letter(line)) and len(line.text.strip("(（")) == 2
    return option or bool(NUMBER.fullmatch(line.text) or ANSWER.fullmatch(line.text))
