"""Formulas as pictures. What is too big or will not convert is left to be shown as written."""

import inspect
import math
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from types import FrameType

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_MAX_CALLS = 400_000  # under a second
_MAX_SIDE = 1500
# Macros can expand without end, and the maths font has no Chinese.
_UNDRAWABLE = re.compile(r"\\(?:(?:re)?new[ce]|def|href|url|includegraphics)|[\u2e80-\uffff]")


@contextmanager
def _bounded() -> Iterator[None]:
    """Stop at `_MAX_CALLS`: ziamath's time doubles with each level of nesting."""
    calls, before = count(), sys.gettrace()

    def check(frame: FrameType, *_: object) -> None:
        # An error raised while a generator is being closed would be swallowed.
        if next(calls) > _MAX_CALLS and not frame.f_code.co_flags & inspect.CO_GENERATOR:
            raise RecursionError

    sys.settrace(check)
    try:
        yield
    finally:
        sys.settrace(before)


def draw_formula(latex: str, *, inline: bool, size: int, ink: str, scale: float) -> QImage | None:
    """`size` is the height of the type in pixels; `scale` is the screen's pixel ratio."""
    if _UNDRAWABLE.search(latex):
        return None
    import ziamath

    ziamath.config.svg2 = False  # QtSvg draws nothing for SVG 2's shared glyphs
    try:
        with _bounded():
            formula = ziamath.Latex(latex, size=size, color=ink, inline=inline)
            width, height = (side + 2 for side in formula.getsize())
            if not (2 < width < _MAX_SIDE and 2 < height < _MAX_SIDE):
                return None
            svg = formula.svg()
    except Exception:  # the converters raise all sorts at LaTeX that they do not know
        return None
    image = QImage(
        math.ceil(width * scale),
        math.ceil(height * scale),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        area = QRectF(0, 0, width * scale, height * scale)
        QSvgRenderer(QByteArray(svg.encode())).render(painter, area)
    image.setDevicePixelRatio(scale)
    return image
