"""The few SVG shapes that QtSvg, resvg and browsers all draw alike."""

from collections.abc import Sequence
from html import escape
from math import ceil

from elbench_desktop.report.charts.palette import INK, MUTED, PAPER
from elbench_desktop.report.charts.text import clean, wrap

MARGIN = 24
LEADING = 1.3


class Canvas:
    """A page of fixed width that grows downward; `top` is where the next thing goes."""

    def __init__(self, width: float, title: str, subtitle: str) -> None:
        self.width = width
        self.top: float = MARGIN
        self._title = title
        self._shapes: list[str] = []
        self.paragraph(title, size=19, colour=INK, bold=True)
        self.paragraph(subtitle)
        self.top += 10

    def paragraph(
        self, text: str, *, size: float = 12, colour: str = MUTED, bold: bool = False
    ) -> None:
        room = (self.width - 2 * MARGIN) / (1.1 if bold else 1)
        lines = wrap(text, room, size, most_lines=4)
        height = len(lines) * size * LEADING
        self.text(MARGIN, self.top + height / 2, lines, size=size, colour=colour, bold=bold)
        self.top += height + 4

    def text(
        self,
        x: float,
        middle: float,
        lines: Sequence[str],
        *,
        size: float = 12,
        colour: str = INK,
        anchor: str = "start",
        bold: bool = False,
    ) -> None:
        first = middle - (len(lines) - 1) * size * LEADING / 2 + size * 0.35
        weight = ' font-weight="bold"' if bold else ""
        self._shapes += [
            f'<text x="{x:.1f}" y="{first + n * size * LEADING:.1f}" font-size="{size}" '
            f'fill="{colour}" text-anchor="{anchor}"{weight}>{escape(clean(line))}</text>'
            for n, line in enumerate(lines)
        ]

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, *, dashed: bool = False
    ) -> None:
        outline = f' stroke="{MUTED}" stroke-dasharray="4,3"' if dashed else ""
        self._shapes.append(
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'fill="{fill}"{outline}/>'
        )

    def line(
        self,
        points: Sequence[tuple[float, float]],
        colour: str,
        *,
        thickness: float = 2.5,
        dashes: str = "",
    ) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        pattern = f' stroke-dasharray="{dashes}"' if dashes else ""
        self._shapes.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" '
            f'stroke-width="{thickness}"{pattern}/>'
        )

    def dot(self, x: float, y: float, radius: float, fill: str) -> None:
        self._shapes.append(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}" stroke="{PAPER}"/>'
        )

    def svg(self) -> str:
        width, height = ceil(self.width), ceil(self.top + MARGIN - 4)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Roboto, Arial, sans-serif" role="img">'
            f"<title>{escape(clean(self._title))}</title>"
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
            f"{''.join(self._shapes)}</svg>"
        )
