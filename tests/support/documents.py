"""Small writers of the documents that teachers bring."""

import textwrap
import zipfile
from itertools import islice
from random import Random

from elbench_desktop.suites.haystack.prose import generate_prose

_LINES_PER_PAGE = 36
_FONTS = (
    b"<</Font<</Latin<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    b"/Han<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts"
    b"[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)"
    b"/Ordering(GB1)/Supplement 2>>/FontDescriptor<</FontName/STSong-Light/Flags 6>>>>]>>>>>>"
)
_PICTURE = b"q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
_LOCK = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>/ID[<00><00>]" % ((b"ab" * 32,) * 2)


def write_textbook(path, pages, language="en", font=b""):
    """A PDF of varied prose, some 500 tokens to a page."""
    lines = (
        line
        for passage in generate_prose(Random(pages), language)
        for paragraph in passage.split("\n\n")
        for line in textwrap.wrap(paragraph, 80 if language == "en" else 24)
    )
    return write_pdf(path, [list(islice(lines, _LINES_PER_PAGE)) for _ in range(pages)], font=font)


def write_pdf(path, pages, locked=False, font=b""):
    """Each page is a list of lines. One with none holds a picture, like a scan.

    A line that is a list is drawn piece by piece, as typesetting programs do. `font` is a
    Chinese one to embed, in the Compact Font Format.
    """
    kids = b" ".join(b"%d 0 R" % (4 + 2 * page) for page in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 595 842]>>" % (len(pages), kids),
        _FONTS,
    ]
    for lines in pages:
        drawn = b"BT 18 TL 60 790 Td %s ET" % b" ".join(map(_line, lines)) if lines else _PICTURE
        objects += [
            b"<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(drawn), drawn),
        ]
    if font:
        objects[2] = _FONTS.replace(b"/Flags 6", b"/Flags 6/FontFile3 %d 0 R" % (len(objects) + 1))
        objects.append(
            b"<</Subtype/CIDFontType0C/Length %d>>stream\n%s\nendstream" % (len(font), font)
        )
    data, table = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size, lock = len(objects) + 1, _LOCK if locked else b""
    trailer = b"trailer<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF" % (size, lock, len(data))
    path.write_bytes(data + b"xref\n0 %d\n" % size + table + trailer)
    return path


def _line(line):
    return b" ".join(map(_piece, [line] if isinstance(line, str) else line)) + b" T*"


def _piece(text):
    font, encoding = (b"Han", "utf-16-be") if max(text, default="") > "⺀" else (b"Latin", "cp1252")
    return b"/%s 11 Tf <%s> Tj" % (font, text.encode(encoding).hex().encode())


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def zip_members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, changes):
    write_zip(path, zip_members(path) | changes)


def write_word(path, body, prolog="", members=None):
    """`body` is WordprocessingML, with the prefixes w and m."""
    schemas = "http://schemas.openxmlformats.org"
    document = (
        f'{prolog}<w:document xmlns:w="{schemas}/wordprocessingml/2006/main" '
        f'xmlns:m="{schemas}/officeDocument/2006/math"><w:body>{body}</w:body></w:document>'
    )
    relations = (
        f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="r" '
        f'Type="{schemas}/officeDocument/2006/relationships/officeDocument" '
        'Target="word/document.xml"/></Relationships>'
    )
    parts = {"_rels/.rels": relations, "word/document.xml": document}
    return write_zip(path, parts | (members or {}))
