"""The paragraphs of a Word file as its reader sees them, with equations as $LaTeX$."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from xml.etree.ElementTree import Element

from elbench_desktop.core.archives import Archive, damaged
from elbench_desktop.suites.scripts import subscript, superscript
from elbench_desktop.suites.word_equations import latex

_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}  # a Fallback repeats its Choice
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {"superscript": superscript, "subscript": subscript}
_STATISTICS = "docProps/app.xml"


@dataclass(frozen=True)
class Paragraph:
    text: str  # a table's row is one paragraph, with tabs between its cells
    style: str = ""
    list_id: str = ""  # Word draws a list's numbers itself, so they are not in `text`
    list_level: str = ""
    cells: tuple[str, ...] = ()


def read_paragraphs(archive: Archive) -> list[Paragraph]:
    """In reading order, with tracked changes accepted, and without hidden text."""
    for relation in archive.xml("_rels/.rels"):
        if relation.get("Type", "").endswith("/officeDocument"):
            body = archive.xml(relation.get("Target", "")).find("body")
            if body is not None:
                return list(_paragraphs(body))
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


def _paragraphs(parent: Element) -> Iterator[Paragraph]:
    for node in parent:
        if node.tag == "p":
            yield Paragraph(
                _text(node),
                style=_value(node, "pPr/pStyle"),
                list_id=_value(node, "pPr/numPr/numId"),
                list_level=_value(node, "pPr/numPr/ilvl"),
            )
        elif node.tag == "tr":
            cells = tuple(_lines(cell) for cell in node if cell.tag in ("tc", "sdt"))
            yield Paragraph("\t".join(cells), cells=cells)
        elif node.tag not in _UNSEEN:
            yield from _paragraphs(node)


def _lines(parent: Element) -> str:
    return "\n".join(paragraph.text for paragraph in _paragraphs(parent)).strip()


def _text(paragraph: Element) -> str:
    # Word splits text into runs anywhere, even inside an exponent.
    return "".join(
        _SCRIPTS.get(position, str)("".join(text for _, text in pieces))
        for position, pieces in groupby(_pieces(paragraph, ""), itemgetter(0))
    )


def _pieces(parent: Element, position: str) -> Iterator[tuple[str, str]]:
    for node in parent:
        if node.tag == "t":
            yield position, node.text or ""
        elif node.tag in _CHARACTERS:
            yield "", _CHARACTERS[node.tag]
        elif node.tag == "oMath":
            yield "", f"${latex(node)}$"
        elif node.tag == "txbxContent":
            yield "", f"\n{_lines(node)}\n"
        elif node.tag == "r":
            hidden = node.find("rPr/vanish")
            if hidden is None or hidden.get("val") in ("0", "false", "off"):
                yield from _pieces(node, _value(node, "rPr/vertAlign"))
        elif node.tag not in _UNSEEN:
            yield from _pieces(node, position)


def _value(node: Element, path: str) -> str:
    found = node.find(path)
    return "" if found is None else found.get("val", "")
