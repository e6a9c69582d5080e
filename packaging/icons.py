"""The app's icon in each system's format, drawn from the one SVG."""

import struct
from pathlib import Path

from product import ROOT

SVG = ROOT / "resources" / "icons" / "app.svg"
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icons(folder: Path) -> None:
    (folder / "app.png").write_bytes(_png(256))
    (folder / "app.ico").write_bytes(_ico())
    (folder / "app.icns").write_bytes(_icns())


def _png(size: int) -> bytes:
    from resvg_py import svg_to_bytes

    svg = SVG.read_text("utf-8")
    return svg_to_bytes(svg_string=svg, width=size, height=size, skip_system_fonts=True)


def _ico() -> bytes:
    pictures = {size: _png(size) for size in _ICO_SIZES}
    index, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, png in pictures.items():
        side = size % 256  # 0 stands for 256
        index += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return index + b"".join(pictures.values())


def _icns() -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return chunk(b"icns", b"".join(chunk(kind, _png(size)) for kind, size in _ICNS_SIZES.items()))
