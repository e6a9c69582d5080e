"""Text and shapes on a page, in points from its top left corner."""

from collections.abc import Sequence
from math import cos, sin, tau

from elbench_desktop.report.pdf.fonts import Font, Fonts

WIDTH, HEIGHT = 595, 842  # A4

Point = tuple[float, float]


class Drawing:
    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self.steps: list[str] = []
        self.used: dict[Font, None] = {}  # in order, so that the same run gives the same file

    def text(self, x: float, base: float, text: str, size: float, colour: str, bold: bool) -> None:
        ink = _rgb(colour)
        self.steps.append(f"q {ink} rg {ink} RG {size / 36:.2f} w")
        self.steps.append(f"BT 1 0 0 -1 {x:.2f} {base:.2f} Tm")
        for font, run in self.fonts.runs(text, bold):
            self.used[font] = None
            outlined = 2 if bold and font is not self.fonts.bold else 0  # it has no bold face
            self.steps.append(f"/{font.name} {size:.2f} Tf {outlined} Tr <{font.encode(run)}> Tj")
        self.steps.append("ET Q")

    def shape(
        self,
        points: Sequence[Point],
        *,
        fill: str = "",
        stroke: str = "",
        thickness: float = 1,
        dashes: Sequence[float] = (),
        closed: bool = True,
    ) -> None:
        path = " ".join(f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))
        style = f"{_rgb(fill)} rg " if fill else ""
        if stroke:
            style += f"{_rgb(stroke)} RG {thickness} w 1 j [{' '.join(map(str, dashes))}] 0 d "
        paint = "B" if fill and stroke else "f" if fill else "S" if stroke else "n"
        self.steps.append(f"q {style}{path} {'h ' if closed else ''}{paint} Q")

    def place(self, other: "Drawing", x: float, y: float, scale: float = 1) -> None:
        self.steps += [f"q {scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm", *other.steps, "Q"]
        self.used |= other.used


def rectangle(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def circle(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * cos(tau * n / 32), y + radius * sin(tau * n / 32)) for n in range(32)]


def _rgb(colour: str) -> str:
    digits = colour[1:] if len(colour) == len("#rrggbb") else "".join(2 * c for c in colour[1:])
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(digits))
