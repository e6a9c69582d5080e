"""The font that PDFium gets for Chinese, Japanese or Korean text whose own is not in the PDF.

PDFium measures the outline of every such character, twice and without remembering it, and drops
a run of text that has no outline. With the computer's fonts, a book would take seconds to read,
and lose characters where a font is missing. Here every character is a plain box.
"""

import ctypes
from struct import pack
from typing import Any

import pypdfium2 as pdfium

_CHARSETS = (
    pdfium.raw.FXFONT_GB2312_CHARSET,
    pdfium.raw.FXFONT_CHINESEBIG5_CHARSET,
    pdfium.raw.FXFONT_SHIFTJIS_CHARSET,
    pdfium.raw.FXFONT_HANGEUL_CHARSET,
)
_HANDLE = 1  # the handles of real fonts are addresses
_NAME = b"Boxes\0"


class StandInFont(pdfium.PdfSysfontBase):  # type: ignore[misc]
    """Answers PDFium's `FPDF_SYSFONTINFO` calls. Those about other fonts go to the computer's."""

    def MapFont(self, info: Any, weight: int, italic: int, charset: int, *rest: Any) -> Any:
        if charset in _CHARSETS:
            return _HANDLE
        return super().MapFont(info, weight, italic, charset, *rest)

    def GetFontData(self, info: Any, font: int, table: int, buffer: Any, size: int) -> Any:
        if font == _HANDLE:
            return 0 if table else _give(_font_file(), buffer, size)
        return super().GetFontData(info, font, table, buffer, size)

    def GetFaceName(self, info: Any, font: int, buffer: Any, size: int) -> Any:
        if font == _HANDLE:
            return _give(_NAME, buffer, size)
        return super().GetFaceName(info, font, buffer, size)

    def GetFontCharset(self, info: Any, font: int) -> Any:
        return _CHARSETS[0] if font == _HANDLE else super().GetFontCharset(info, font)

    def DeleteFont(self, info: Any, font: int) -> None:
        if font != _HANDLE:
            super().DeleteFont(info, font)


def _font_file() -> bytes:
    """TrueType, 1,000 units to the em. Glyph 0 is blank, 1 is for alphabets and 2 for the rest."""
    narrow, wide = _box(400), _box(900)
    ranges = (0x21, 0x10FF, 1), (0x1100, 0x10FFFF, 2)  # first, last, glyph
    tables = {
        b"cmap": pack(">4HI", 0, 1, 3, 10, 12)  # one map, for all of Unicode,
        + pack(">2H3I", 13, 0, 40, 0, len(ranges))  # in format 13: many characters to one glyph
        + b"".join(pack(">3I", *each) for each in ranges),
        b"glyf": narrow + wide,
        b"head": pack(">I8xI2xH16x4h10x", 0x10000, 0x5F0F3CF5, 1000, 50, -50, 950, 850),
        b"hhea": pack(">I2h26xH", 0x10000, 880, -120, 3),
        b"hmtx": pack(">6h", 1000, 0, 500, 50, 1000, 50),  # advance and left margin of each
        b"loca": pack(">4H", 0, 0, len(narrow) // 2, len(narrow + wide) // 2),
        b"maxp": pack(">I3H22x", 0x10000, 3, 4, 1),  # glyphs, most points, most contours
    }
    directory, body = pack(">IH6x", 0x10000, len(tables)), b""
    start = len(directory) + 16 * len(tables)
    for tag, table in tables.items():
        directory += pack(">4s4x2I", tag, start + len(body), len(table))
        body += table
    return directory + body


def _box(width: int) -> bytes:
    """One contour: its bounds, four corners, and the steps to each in x and then in y."""
    bounds = pack(">5h", 1, 50, -50, 50 + width, 850)
    return bounds + pack(">2H4B8h", 3, 0, 1, 1, 1, 1, 50, 0, width, 0, -50, 900, 0, -900)


def _give(data: bytes, buffer: Any, size: int) -> int:
    """PDFium asks first without a buffer, to learn the size."""
    if buffer and size >= len(data):
        ctypes.memmove(buffer, data, len(data))
    return len(data)
