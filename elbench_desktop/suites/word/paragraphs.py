"""The paragraphs of a Word file as its reader sees them, with equations as $LaTeX$."""

import posixpath
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from xml.etree.ElementTree import Element

from msgspec import Struct

from elbench_desktop.core.archives import Archive, XmlStream, damaged
from elbench_desktop.suites.raised_text import shifted
from elbench_desktop.suites.word.equations import latex
from elbench_desktop.suites.word.lists import Lists, value

_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}  # a Fallback repeats its Choice
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = ("superscript", "subscript")
_NOT_TEXT = {"drawing": "picture", "pict": "picture", "object": "object", "sym": "symbol"}
_OFF = ("0", "false", "off", "none")
_STATISTICS = "docProps/app.xml"
_STYLE_DEPTH = 10

_Settings = dict[str, str]
_Piece = tuple[str, str, bool]  # raised or lowered, text, stressed


class Paragraph(Struct, frozen=True, gc=False):
    text: str  # a table's row is one paragraph, with tabs between its cells
    label: str = ""  # Word draws a list's numbers itself, so they are not in `text`
    heading: bool = False
    stress: str = ""  # "*" under each bold or highlighted character of `text`; empty if none is
    lost: str = ""  # what `text` cannot show: picture, object, symbol or struck
    cells: tuple[tuple["Paragraph", ...], ...] = ()
    table: int = 0  # the rows of one table share a number


def read_paragraphs(archive: Archive) -> Iterator[Paragraph]:
    """In reading order, with tracked changes accepted, and without hidden text."""
    for relation in archive.xml("_rels/.rels"):
        if relation.get("Type", "").endswith("/officeDocument"):
            target = relation.get("Target", "")
            xml = XmlStream(archive.read(target), archive.name)
            body = next((node for node in xml.children(xml.root) if node.tag == "body"), None)
            if body is not None:
                yield from _Reader(archive, posixpath.dirname(target), xml).paragraphs(body)
                xml.whole(xml.root)  # the file may be cut short after the body
                return
    raise damaged(archive.name)


def saved_page_count(archive: Archive, text: str) -> int | None:
    """Word's own count, unless it is that of another text: some programs never update it."""
    if _STATISTICS not in archive:
        return None
    saved = archive.xml(_STATISTICS)
    try:
        pages, characters = (int(saved.findtext(name, "")) for name in ("Pages", "Characters"))
    except ValueError:
        return None
    actual = len("".join(text.split()))
    return pages if 0 < pages <= actual and 0.75 * actual < characters < 1.25 * actual else None


def cell_text(cell: tuple[Paragraph, ...]) -> str:
    return "\n".join(paragraph.text for paragraph in cell).strip()


class _Reader:
    def __init__(self, archive: Archive, folder: str, xml: XmlStream) -> None:
        def part(name: str) -> Element:
            member = f"{folder}/{name}.xml"
            return archive.xml(member) if member in archive else Element(name)

        self._lists = Lists(part("numbering"))
        self._styles = _styles(part("styles"))
        self._xml, self._tables = xml, 0

    def paragraphs(self, parent: Element, table: int = 0) -> Iterator[Paragraph]:
        joined: list[Element] = []
        for node in self._xml.children(parent):
            if node.tag == "p":
                settings = _settings(self._xml.whole(node).find("pPr"))
                joined += node
                if "del" not in settings and "moveFrom" not in settings:  # else its end is deleted
                    yield self._paragraph(joined, settings)
                    joined = []
            elif node.tag == "tbl":
                self._tables += 1
                yield from self.paragraphs(node, self._tables)
            elif node.tag == "tr":
                if self._xml.whole(node).find("trPr/del") is None:
                    cells = tuple(self._cells(node))
                    lost = next((p.lost for cell in cells for p in cell if p.lost), "")
                    text = "\t".join(map(cell_text, cells))
                    yield Paragraph(text, lost=lost, cells=cells, table=table)
            elif node.tag not in _UNSEEN:
                yield from self.paragraphs(node, table)
            node.clear()
        if joined and (last := self._paragraph(joined, {})).text:
            yield last

    def _cells(self, row: Element) -> Iterator[tuple[Paragraph, ...]]:
        """A merged cell leaves empty ones, so that every value stays under its heading."""
        for cell in row:
            if cell.tag in ("tc", "sdt"):
                span = value(cell, "tcPr/gridSpan")
                yield tuple(self.paragraphs(cell))
                yield from [()] * (int(span) - 1 if span.isdecimal() and len(span) < 3 else 0)

    def _paragraph(self, nodes: list[Element], settings: _Settings) -> Paragraph:
        if style := settings.get("pStyle"):
            settings = self._styles.get(style, {"name": style}) | settings
        label = ""
        if "numId" in settings:
            label = self._lists.next_label(settings["numId"], settings.get("ilvl", ""))
        pieces: list[_Piece] = []
        lost: list[str] = []
        self._collect(nodes, ("", False, False), pieces, lost)
        text, stress = _joined(pieces)
        heading = settings.get("name", "").lower().startswith(("heading", "title"))
        heading = heading or settings.get("outlineLvl", "9") != "9"
        return Paragraph(text, label, heading, stress, lost[0] if lost else "")

    def _collect(
        self,
        nodes: list[Element] | Element,
        look: tuple[str, bool, bool],
        pieces: list[_Piece],
        lost: list[str],
    ) -> None:
        position, stressed, underlined = look
        for node in nodes:
            tag = node.tag
            if tag == "t":
                text = node.text or ""
                if underlined and text.isspace() and len(text) > 1:  # a gap to fill in
                    text = "_" * len(text)
                pieces.append((position, text, stressed))
            elif tag == "r":
                settings = _settings(node.find("rPr"))
                if not settings:
                    self._collect(node, ("", False, False), pieces, lost)
                    continue
                settings = self._styles.get(settings.get("rStyle", ""), {}) | settings
                on = {name for name, setting in settings.items() if setting not in _OFF}
                if "vanish" in on:
                    continue
                if on & {"strike", "dstrike"} and node.findtext("t", "").strip():
                    lost.append("struck")
                own = settings.get("vertAlign", ""), bool(on & {"b", "highlight"}), "u" in on
                self._collect(node, own, pieces, lost)
            elif tag in _UNSEEN:
                continue
            elif tag in _CHARACTERS:
                pieces.append(("", _CHARACTERS[tag], stressed))
            elif tag == "oMath":
                if equation := latex(node):
                    pieces.append(("", f"${equation}$", False))
            elif tag == "txbxContent":
                pieces.append(("", f"\n{cell_text(tuple(self.paragraphs(node)))}\n", False))
            else:
                if tag in _NOT_TEXT:
                    lost.append(_NOT_TEXT[tag])
                elif tag in ("instrText", "fldSimple"):
                    code = (node.get("instr") or node.text or "").upper().replace("\\", " ")
                    if code.split()[:1] in (["EQ"], ["SYMBOL"]):  # Word's oldest equations
                        lost.append("object")
                self._collect(node, look, pieces, lost)


def _joined(pieces: list[_Piece]) -> tuple[str, str]:
    if len(pieces) == 1 and not pieces[0][0] and not pieces[0][2]:
        return pieces[0][1], ""
    parts: list[tuple[str, bool]] = []
    for position, group in groupby(pieces, itemgetter(0)):
        same = [(text, stressed) for _, text, stressed in group]
        if position in _SCRIPTS:  # Word splits text into runs anywhere, even inside an exponent
            same = [(shifted("".join(text for text, _ in same), position), same[0][1])]
        parts += same
    stress = "".join(("*" if stressed else " ") * len(text) for text, stressed in parts)
    return "".join(text for text, _ in parts), stress if "*" in stress else ""


def _settings(properties: Element | None) -> _Settings:
    found: _Settings = {}
    for node in () if properties is None else properties:
        if node.tag in ("numPr", "rPr"):
            found |= _settings(node)
        else:
            found[node.tag] = node.get("val", "")
    return found


def _styles(root: Element) -> dict[str, _Settings]:
    """Each style's settings, with those that it inherits."""
    nodes = {style.get("styleId", ""): style for style in root.findall("style")}
    styles = {}
    for name, node in nodes.items():
        settings = {"name": value(node, "name")}
        for _ in range(_STYLE_DEPTH):
            settings = _settings(node.find("pPr")) | _settings(node.find("rPr")) | settings
            if (parent := value(node, "basedOn")) not in nodes:
                break
            node = nodes[parent]
        styles[name] = settings
    return styles
