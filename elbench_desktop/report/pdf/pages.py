"""A document on pages: the memo on exactly one, the report on as many as it needs."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.palette import MUTED
from elbench_desktop.report.charts.text import clean
from elbench_desktop.report.content import Document, Paragraph, Section
from elbench_desktop.report.pdf.blocks import strips
from elbench_desktop.report.pdf.drawing import HEIGHT, WIDTH, Drawing
from elbench_desktop.report.pdf.file import to_file
from elbench_desktop.report.pdf.fonts import STAND_IN, Fonts
from elbench_desktop.report.pdf.strips import Strip, Text, paragraph, scaled, spaced

_MARGIN = 42
_WIDE, _HIGH = WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN
_SHRINK = 0.97


def memo_pdf(memo: Document) -> bytes:
    """A long memo is set in smaller type; nothing is ever left out."""
    fonts, scale = Fonts(), 1.0
    while True:
        laid = list(_with_footer(memo, fonts, _WIDE / scale))
        if scale * sum(strip.height for strip in laid) <= _HIGH:
            page = _page((scaled(strip, scale) for strip in laid), fonts)
            return to_file([page], clean(memo.title))
        scale *= _SHRINK


def report_pdf(report: Document) -> bytes:
    left_out = tr(
        "This PDF leaves out the answers themselves. To search and sort every answer, and to read "
        "each conversation and the reason for its mark, export the full report as a web page "
        "(HTML)."
    )
    last = Section("left-out", tr("What is not in this PDF"), (Paragraph(left_out),))
    fonts = Fonts()
    laid = _with_footer(replace(report, sections=(*report.sections, last)), fonts, _WIDE)
    pages = [_page(own, fonts) for own in _paginated(laid)]
    for number, page in enumerate(pages, 1):
        text = tr("Page {number} of {pages}", number=number, pages=len(pages))
        page.text((WIDTH - fonts.width(text, 8)) / 2, HEIGHT - 24, text, 8, MUTED, False)
    return to_file(pages, clean(report.title))


def _with_footer(document: Document, fonts: Fonts, width: float) -> Iterator[Strip]:
    yield from strips(document, fonts, width)
    yield spaced(paragraph(fonts, Text(document.footer, 8, MUTED), width), 8)
    # Only now is it known which characters the document holds.
    if fonts.borrows_chinese:
        note = tr(
            "The computer that made this PDF has no Chinese font. If Chinese text is missing, "
            "open the PDF in another reader, or export the web page (HTML)."
        )
        yield paragraph(fonts, Text(note, 8, MUTED), width)
    if fonts.lacks_characters:
        note = tr(
            "Characters for which no font was found are shown as “{mark}”. The web page (HTML) "
            "has them all.",
            mark=STAND_IN,
        )
        yield paragraph(fonts, Text(note, 8, MUTED), width)


def _paginated(laid: Iterable[Strip]) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    for group in _kept_together(laid):
        if pages[-1] and _height(pages[-1]) + _height(group) > _HIGH:
            pages.append([])
            group = [group[0].heading, *group] if group[0].heading else group
        scale = min(1, _HIGH / _height(group))
        pages[-1] += [scaled(strip, scale) for strip in group]
    return pages


def _kept_together(laid: Iterable[Strip]) -> Iterator[list[Strip]]:
    group = []
    for strip in laid:
        group.append(strip)
        if not strip.keep:
            yield group
            group = []


def _height(laid: Sequence[Strip]) -> float:
    return sum(strip.height for strip in laid)


def _page(laid: Iterable[Strip], fonts: Fonts) -> Drawing:
    page, top = Drawing(fonts), float(_MARGIN)
    for strip in laid:
        page.place(strip.drawing, _MARGIN, top)
        top += strip.height
    return page
