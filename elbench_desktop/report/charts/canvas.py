"""The few SVG shapes that QtSvg, resvg and browsers all draw alike."""

from collections.abc import Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from elbench_desktop.core.figures import Cover
from elbench_desktop.report.charts.palette import INK, MUTED, PAPER, series_style
from elbench_desktop.report.charts.text import clean, wrap

MARGIN = 24
LEADING = 1.3
# A dot, then these; after them the same again, hollow.
_CORNERS = (
    ((-5, -5), (5, -5), (5, 5), (-5, 5)),
    ((0, -7), (6.5, 5), (-6.5, 5)),
    ((0, -7), (6, 0), (0, 7), (-6, 0)),
    ((0, 7), (6.5, -5), (-6.5, -5)),
    ((0, -8), (2, -2), (8, 0), (2, 2), (0, 8), (-2, 2), (-8, 0), (-2, -2)),
)


class Target(NamedTuple):
    """The answers behind a figure: a model's, or those of one place in some heatmaps."""

    model_id: str = ""
    cover: Cover | None = None  # None for all of the model's answers
    grid_ids: tuple[str, ...] = ()
    place: tuple[int, int] | None = None


class Canvas:
    """A page of fixed width that grows downward; `top` is where the next thing goes."""

    def __init__(self, width: float, title: str, subtitle: str) -> None:
        self.width = width
        self.top: float = MARGIN
        self._title = title
        self._shapes: list[str] = []
        self._spots: list[tuple[float, float, float, float, Target]] = []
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

    def marker(self, x: float, y: float, number: int, target: Target | None = None) -> None:
        """The shape of the experiment's model of that number."""
        colour, (lap, shape) = series_style(number)[0], divmod(number, len(_CORNERS) + 1)
        fill, edge = (PAPER, colour) if lap % 2 else (colour, PAPER)
        paint = f'fill="{fill}" stroke="{edge}" stroke-width="{1.6 if lap % 2 else 0.8}"'
        if shape:
            path = " ".join(f"{x + dx:.1f},{y + dy:.1f}" for dx, dy in _CORNERS[shape - 1])
            self._shapes.append(f'<polygon points="{path}" {paint}/>')
        else:
            self._shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5.5" {paint}/>')
        if target:
            self.spot(x - 8, y - 8, 16, 16, target)

    def spot(self, x: float, y: float, width: float, height: float, target: Target) -> None:
        self._spots.append((x, y, width, height, target))

    def target_at(self, x: float, y: float) -> Target | None:
        """Where spots overlap, the one whose centre is nearest."""
        near = {
            abs(complex(x - left - width / 2, y - top - height / 2)): target
            for left, top, width, height, target in self._spots
            if left <= x < left + width and top <= y < top + height
        }
        return near[min(near)] if near else None

    def svg(self, description: str) -> str:
        width, height = ceil(self.width), ceil(self.top + MARGIN - 4)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Roboto, Arial, sans-serif" role="img">'
            f"<title>{escape(clean(self._title))}</title>"
            f"<desc>{escape(clean(description))}</desc>"
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
            f"{''.join(self._shapes)}</svg>"
        )
