"""Formulas as pictures. What is too big or will not convert is left to be shown as written."""

import math
import re
from itertools import accumulate

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_MAX_DEPTH = 7
_MAX_SIDE = 1500
_NESTING = re.compile(r"(\{|\\left\b|\\begin\b)|\}|\\right\b|\\end\b")
# Macros can expand without end, and the maths font has no Chinese.
_UNDRAWABLE = re.compile(r"\\(?:(?:re)?new[ce]|def|href|url|includegraphics)|[\u2e80-\uffff]")


def draw_formula(latex: str, *, inline: bool, size: int, ink: str, scale: float) -> QImage | None:
    """`size` is the height of the type in pixels; `scale` is the screen's pixel ratio."""
    depths = accumulate(1 if found[1] else -1 for found in _NESTING.finditer(latex))
    if _UNDRAWABLE.search(latex) or max(depths, default=0) > _MAX_DEPTH:
        return None
    import ziamath

    ziamath.config.svg2 = False  # QtSvg draws nothing for SVG 2's shared glyphs
    try:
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
