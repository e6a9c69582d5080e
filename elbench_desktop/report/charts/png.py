"""A chart as a picture that prints sharply."""

import struct
import zlib
from math import sqrt
from xml.etree import ElementTree

from elbench_desktop.core.sidecar import apart

_PRINT_DPI, _SVG_DPI = 300, 96
_MOST_PIXELS = 40e6  # keeps a vast grid within memory
_HEADER_SIZE = 33  # the PNG signature and the IHDR chunk


def to_png(svg: str, *, system_fonts: bool = True) -> bytes:
    """Latin, Greek and Cyrillic use the app's own font; other scripts need the system's."""
    return apart(_render, svg, system_fonts)


def _render(svg: str, system_fonts: bool) -> bytes:
    from font_roboto import font_files
    from resvg_py import svg_to_bytes

    root = ElementTree.fromstring(svg)
    area = float(root.attrib["width"]) * float(root.attrib["height"])
    zoom = min(_PRINT_DPI / _SVG_DPI, sqrt(_MOST_PIXELS / area))
    png: bytes = svg_to_bytes(
        svg_string=svg,
        zoom=zoom,
        font_files=[font_files["Roboto"], font_files["RobotoBold"]],
        skip_system_fonts=not system_fonts,
    )
    return png[:_HEADER_SIZE] + _resolution_chunk(zoom * _SVG_DPI) + png[_HEADER_SIZE:]


def _resolution_chunk(dpi: float) -> bytes:
    """Tells a word processor how large the picture is on paper."""
    per_metre = round(dpi / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
