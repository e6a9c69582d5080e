"""How each block of a report looks on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import assert_never

from elbench_desktop.report.charts.chart import Chart
from elbench_desktop.report.charts.palette import ACCENT, INK, MUTED
from elbench_desktop.report.content import (
    Block,
    Box,
    Bullets,
    Callout,
    Document,
    Facts,
    Paragraph,
    Table,
)
from elbench_desktop.report.pdf.chart import draw_chart
from elbench_desktop.report.pdf.drawing import rectangle
from elbench_desktop.report.pdf.fonts import Fonts
from elbench_desktop.report.pdf.strips import (
    Strip,
    Text,
    kept,
    paragraph,
    scaled,
    side_by_side,
    spaced,
)

_TONES = {
    "plain": ("#eaf1fa", ACCENT),
    "caution": ("#fdf4dd", "#9a6700"),
    "alarm": ("#fdeceb", "#b42318"),
}
_HEADING_FILL = "#f0f3f7"
_SMALL = 8.5
_MOST_COLUMNS = 5  # beside the first; a wider table goes on underneath
_CELL_PAD = (4, 3)
_POINTS_A_PIXEL = 0.7


def strips(document: Document, fonts: Fonts, width: float) -> Iterator[Strip]:
    head = (
        Text(document.kicker, 10, ACCENT, True),
        Text(document.title, 19, INK, True),
        Text(document.subtitle, 9, MUTED),
    )
    yield side_by_side(fonts, [head], [width], pad=(0, 4), ruled=True)
    for section in document.sections:
        yield kept(spaced(paragraph(fonts, Text(section.title, 13, INK, True), width), 9))
        for block in section.blocks:
            for number, strip in enumerate(_block(block, fonts, width)):
                yield strip if number else spaced(strip, 3)


def _block(block: Block, fonts: Fonts, width: float) -> Iterator[Strip]:
    match block:
        case Callout():
            fill, edge = _TONES[block.tone]
            texts = (Text(block.headline, 12, INK, True), Text(block.text))
            strip = side_by_side(fonts, [texts], [width], pad=(11, 6), fill=fill)
            strip.drawing.shape(rectangle(0, 0, 3, strip.height), fill=edge)
            yield strip
        case Paragraph():
            yield paragraph(fonts, Text(block.text), width)
        case Bullets():
            yield from _title(block.title, fonts, width)
            for line in block.lines:
                yield side_by_side(fonts, [[Text("•")], [Text(line)]], [11, width - 11])
        case Facts():
            for heading, lines in block.rows.items():
                for number, line in enumerate(lines):
                    cells = [[Text("" if number else heading, bold=True)], [], [Text(line)]]
                    yield side_by_side(fonts, cells, [100, 8, width - 108])
        case Table():
            yield from _table(block, fonts, width)
        case Chart():
            drawing, wide, high = draw_chart(block.svg, fonts)
            yield scaled(Strip(drawing, high), min(_POINTS_A_PIXEL, width / wide))
        case _:
            assert_never(block)


def _title(title: str, fonts: Fonts, width: float) -> Iterator[Strip]:
    if title:
        yield kept(spaced(paragraph(fonts, Text(title, 10.5, INK, True), width), 4))


def _table(table: Table, fonts: Fonts, width: float) -> Iterator[Strip]:
    yield from _title(table.title, fonts, width)
    for warning in table.warnings:
        yield kept(paragraph(fonts, Text(warning, 9, _TONES["alarm"][1]), width))
    others = len(table.columns) - 1
    each = ceil(others / ceil(others / _MOST_COLUMNS)) if others else 1
    for start in range(1, max(others, 1) + 1, each):
        headings, *rows = (
            [*cells[:1], *cells[start : start + each]]
            for cells in (
                [[Text(column, _SMALL, INK, True)] for column in table.columns],
                *([_box(box) for box in row] for row in table.rows),
            )
        )
        widths = _widths(fonts, [headings, *rows], width)
        heading = side_by_side(fonts, headings, widths, pad=_CELL_PAD, fill=_HEADING_FILL)
        yield kept(spaced(heading, 2 if start == 1 else 8))
        for cells in rows:
            strip = side_by_side(fonts, cells, widths, pad=_CELL_PAD, ruled=True)
            yield replace(strip, heading=heading)
    for note in table.notes:
        yield paragraph(fonts, Text(note, _SMALL, MUTED), width)


def _box(box: Box) -> list[Text]:
    if len(box.lines) == 1 and box.lines[0].startswith("("):  # an aside stays on the line
        return [Text(f"{box.headline} {box.lines[0]}", 9)]
    headline = Text(box.headline, 9, INK, box.score is not None)
    return [headline, *(Text(line, 7.5, MUTED) for line in box.lines)]


def _widths(fonts: Fonts, rows: Sequence[Sequence[Sequence[Text]]], width: float) -> list[float]:
    """Narrow columns get what they need; the wide ones share the rest."""
    wanted = [
        max(fonts.width(t.words, t.size, t.bold) for cell in column for t in cell) + 12
        for column in zip(*rows, strict=True)
    ]
    widths, left = list(wanted), width
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[at] = min(wanted[at], left / (len(wanted) - done))
        left -= widths[at]
    return [own + left / len(widths) for own in widths]
