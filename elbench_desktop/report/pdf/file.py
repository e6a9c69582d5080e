"""Drawn pages as a PDF file whose text can be selected and searched."""

import io
import zlib
from collections.abc import Sequence

import uharfbuzz
from pydyf import PDF, Array, Dictionary, Stream, String

from elbench_desktop import __version__
from elbench_desktop.report.pdf.drawing import HEIGHT, WIDTH, Drawing
from elbench_desktop.report.pdf.fonts import FileFont, Font

_MOST_IN_A_MAP = 100  # the standard's limit for one block of a character map


def to_file(pages: Sequence[Drawing], title: str) -> bytes:
    pdf = PDF()
    pdf.info["Title"] = String(title)
    pdf.info["Producer"] = String(f"ELBench Desktop {__version__}")
    used = {font.name: font for page in pages for font in page.used}
    fonts = Dictionary({name: _add(pdf, _font(pdf, font)) for name, font in used.items()})
    resources = _add(pdf, Dictionary({"Font": fonts}))
    for page in pages:
        steps = [f"1 0 0 -1 0 {HEIGHT} cm", *page.steps]
        entries = {
            "Type": "/Page",
            "Parent": pdf.pages.reference,
            "MediaBox": Array([0, 0, WIDTH, HEIGHT]),
            "Resources": resources,
            "Contents": _add(pdf, Stream(["\n".join(steps)], compress=True)),
        }
        pdf.add_page(Dictionary(entries))
    output = io.BytesIO()
    pdf.write(output)
    return output.getvalue()


def _add(pdf: PDF, part: Dictionary | Stream) -> bytes:
    pdf.add_object(part)
    return bytes(part.reference)


def _font(pdf: PDF, font: Font) -> Dictionary:
    name = f"/{font.name}"
    descriptor = Dictionary({"Type": "/FontDescriptor", "Flags": 4, "ItalicAngle": 0, "StemV": 80})
    descriptor.update(Ascent=900, Descent=-240, CapHeight=710)
    descriptor["FontBBox"] = Array([-200, -300, 1200, 1100])
    glyphs = Dictionary({"Type": "/Font", "Subtype": "/CIDFontType0"})
    whole = Dictionary({"Type": "/Font", "Subtype": "/Type0", "Encoding": "/UniGB-UCS2-H"})
    ordering, supplement = "GB1", 4
    if isinstance(font, FileFont):
        data, ordering, supplement = _subset(font), "Identity", 0
        name = f"/{_subset_tag(data)}+{font.name}"
        if "glyf" in font.face.table_tags:
            glyphs.update(Subtype="/CIDFontType2", CIDToGIDMap="/Identity")
            key, extra = "FontFile2", Dictionary({"Length1": len(data)})
        else:
            key, extra = "FontFile3", Dictionary({"Subtype": "/OpenType"})
        descriptor[key] = _add(pdf, Stream([data], extra, compress=True))
        widths = sorted((glyph, 1000 * font.ems(c)) for glyph, c in font.used.items())
        glyphs["W"] = Array([f"{glyph} [{width:.1f}]" for glyph, width in widths])
        whole.update(Encoding="/Identity-H", ToUnicode=_add(pdf, _character_map(font)))
    descriptor["FontName"] = glyphs["BaseFont"] = whole["BaseFont"] = name
    glyphs["CIDSystemInfo"] = Dictionary(
        {"Registry": String("Adobe"), "Ordering": String(ordering), "Supplement": supplement}
    )
    glyphs["FontDescriptor"] = _add(pdf, descriptor)
    whole["DescendantFonts"] = Array([_add(pdf, glyphs)])
    return whole


def _subset(font: FileFont) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(font.used)
    flags = uharfbuzz.SubsetFlags
    wanted.flags = flags.RETAIN_GIDS | flags.NO_LAYOUT_CLOSURE | flags.DESUBROUTINIZE
    return bytes(uharfbuzz.subset(font.face, wanted).blob.data)


def _subset_tag(data: bytes) -> str:
    """Six capitals that tell this subset from another document's."""
    number = zlib.crc32(data)
    return "".join(chr(ord("A") + number // 26**place % 26) for place in range(6))


def _character_map(font: FileFont) -> Stream:
    pairs = [f"<{glyph:04x}> <{c.encode('utf-16-be').hex()}>" for glyph, c in font.used.items()]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    for start in range(0, len(pairs), _MOST_IN_A_MAP):
        block = pairs[start : start + _MOST_IN_A_MAP]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return Stream(lines, compress=True)
