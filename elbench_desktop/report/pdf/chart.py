"""A chart's SVG, redrawn in the PDF: sharp at any size, and its text can be selected."""

import re
from xml.etree import ElementTree

from elbench_desktop.report.pdf.drawing import Drawing, circle, rectangle
from elbench_desktop.report.pdf.fonts import Fonts

_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def draw_chart(svg: str, fonts: Fonts) -> tuple[Drawing, float, float]:
    """With its width and height. It knows the shapes of `charts.canvas`, and no others."""
    root, drawing = ElementTree.fromstring(svg), Drawing(fonts)
    for element in root:
        _draw(drawing, element)
    return drawing, float(root.attrib["width"]), float(root.attrib["height"])


def _draw(drawing: Drawing, element: ElementTree.Element) -> None:
    def numbers(*names: str) -> list[float]:
        listed = " ".join(element.get(name, "0") for name in names)
        return [float(number) for number in re.split("[ ,]+", listed)]

    def colour(name: str) -> str:
        return element.get(name, "").removeprefix("none")

    match kind := element.tag.rpartition("}")[2]:
        case "title" | "desc":
            return
        case "text":
            x, y, size = numbers("x", "y", "font-size")
            text, bold = element.text or "", element.get("font-weight") == "bold"
            share = _ANCHORS[element.get("text-anchor", "start")]
            x -= share * drawing.fonts.width(text, size, bold)
            drawing.text(x, y, text, size, colour("fill"), bold)
            return
        case "rect":
            points = rectangle(*numbers("x", "y", "width", "height"))
        case "circle":
            points = circle(*numbers("cx", "cy", "r"))
        case "polyline" | "polygon":
            flat = numbers("points")
            points = list(zip(flat[::2], flat[1::2], strict=True))
        case _:
            raise NotImplementedError(f"SVG {kind} in a PDF")
    drawing.shape(
        points,
        fill=colour("fill"),
        stroke=colour("stroke"),
        thickness=float(element.get("stroke-width", 1)),
        dashes=numbers("stroke-dasharray") if "stroke-dasharray" in element.attrib else (),
        closed=kind != "polyline",
    )
