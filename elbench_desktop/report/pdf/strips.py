"""Strips of text across the page. A page may end between any two strips."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from elbench_desktop.report.charts.palette import INK, RULE
from elbench_desktop.report.charts.text import clean
from elbench_desktop.report.pdf.drawing import Drawing, rectangle
from elbench_desktop.report.pdf.fonts import Fonts

_LEADING = 1.36
# A line may end after a word, a hyphen or any Chinese character, but not before a stop.
_PIECES = re.compile(r"(?:[^ \-/_\u2e80-\uffef]+[\-/_]*|.)[，。、；：！？）”》]* ?")


class Text(NamedTuple):
    words: str
    size: float = 10
    colour: str = INK
    bold: bool = False


@dataclass(frozen=True)
class Strip:
    drawing: Drawing
    height: float
    keep: bool = False  # on the same page as the next
    heading: "Strip | None" = None  # repeated above it, when it starts a page


def wrapped(fonts: Fonts, text: Text, room: float) -> Iterator[str]:
    line, used = "", 0.0
    for piece in _PIECES.findall(clean(text.words)):
        fits = fonts.width(piece.rstrip(), text.size, text.bold) <= room
        for bit in [piece] if fits else piece:
            if line and used + fonts.width(bit.rstrip(), text.size, text.bold) > room:
                yield line.rstrip()
                line, used = "", 0.0
            line += bit
            used += fonts.width(bit, text.size, text.bold)
    if line:
        yield line.rstrip()


def side_by_side(
    fonts: Fonts,
    cells: Sequence[Sequence[Text]],
    widths: Sequence[float],
    *,
    pad: tuple[float, float] = (0, 1.5),
    fill: str = "",
    ruled: bool = False,
) -> Strip:
    """Each cell's texts stand one under another. `pad` is the room beside and above them."""
    words, left, height = Drawing(fonts), 0.0, 0.0
    for texts, width in zip(cells, widths, strict=True):
        top = pad[1]
        for text in texts:
            for line in wrapped(fonts, text, width - 2 * pad[0]):
                words.text(left + pad[0], top + text.size, line, text.size, text.colour, text.bold)
                top += text.size * _LEADING
        left, height = left + width, max(height, top + pad[1])
    drawing = Drawing(fonts)
    if fill:
        drawing.shape(rectangle(0, 0, left, height), fill=fill)
    if ruled:
        drawing.shape(rectangle(0, height - 0.6, left, 0.6), fill=RULE)
    drawing.place(words, 0, 0)
    return Strip(drawing, height)


def paragraph(fonts: Fonts, text: Text, width: float) -> Strip:
    return side_by_side(fonts, [[text]], [width])


def kept(strip: Strip) -> Strip:
    return replace(strip, keep=True)


def spaced(strip: Strip, above: float) -> Strip:
    drawing = Drawing(strip.drawing.fonts)
    drawing.place(strip.drawing, 0, above)
    return replace(strip, drawing=drawing, height=strip.height + above)


def scaled(strip: Strip, scale: float) -> Strip:
    drawing = Drawing(strip.drawing.fonts)
    drawing.place(strip.drawing, 0, 0, scale)
    return replace(strip, drawing=drawing, height=strip.height * scale)
