"""The text of a PDF."""

import re
import unicodedata

import pypdfium2 as pdfium

from elbench_desktop.core.archives import damaged
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.sources.pdf_pages import PrintedPage, read_pages
from elbench_desktop.suites.haystack.sources.reflow import BROKEN, reflow, without_running_heads
from elbench_desktop.suites.haystack.sources.text import Document, Progress

_LOOKALIKES = re.compile("[⺀-⿕ﬀ-ﬆ]")  # radicals in place of characters, and ligatures
_SIMPLIFIED = str.maketrans(  # the radicals that Unicode does not normalise to these characters
    "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⼾",
    "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟户",
)
_NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\ue000-\uf8ff\ufffd]")
_LAST_HYPHEN = re.compile(r"(?<=[^\W\d])[-\xad]$")
_CAPTION_CHARS = 50  # a page with a picture and no more text than this is a picture
_SCANNED_SHARE = 0.8
_NOTED_SHARE = 0.1


def read_pdf(data: bytes, name: str, on_progress: Progress) -> Document:
    printed = _extract(data, name, on_progress)
    lines = [page.text.replace(BROKEN, BROKEN + "\n").splitlines() for page in printed]
    everything = "".join(line for page in lines for line in page)
    if len(_NOT_TEXT.findall(everything)) > len(everything) / 4:
        raise InputError(
            tr(
                "The letters in {file} are stored as shapes that cannot be turned back into "
                "text. Use a Word or EPUB copy, or run text recognition (OCR) on it first.",
                file=name,
            )
        )
    pages = without_running_heads([_cleaned(page) for page in lines])
    pictures = sum(
        page.may_be_picture and sum(map(len, kept)) <= _CAPTION_CHARS
        for page, kept in zip(printed, pages, strict=True)
    )
    if pictures > _SCANNED_SHARE * len(pages):
        raise InputError(
            tr(
                "{file} is a scan: its pages are pictures, with no text to read. Run text "
                "recognition (OCR) on it in your scanner's or PDF program, or use a Word or "
                "EPUB copy.",
                file=name,
            )
        )
    note = tr(
        "{pictures:,} of the {pages:,} pages of {file} are pictures without text, and were left "
        "out.",
        pictures=pictures,
        pages=len(pages),
        file=name,
    )
    notes = (note,) if pictures > _NOTED_SHARE * len(pages) else ()
    return Document(reflow(pages), len(pages), pictures, notes)


def _extract(data: bytes, name: str, on_progress: Progress) -> list[PrintedPage]:
    try:
        return read_pages(data, on_progress)
    except pdfium.PdfiumError as error:
        if error.err_code not in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise damaged(name) from None
        raise InputError(
            tr(
                "{file} is protected by a password. Open it in your PDF program, save a copy "
                "without the password, and choose that.",
                file=name,
            )
        ) from None


def _cleaned(page: list[str]) -> list[str]:
    lines = (_LOOKALIKES.sub(_usual, _NOT_TEXT.sub("", line)) for line in page)
    marked = (_LAST_HYPHEN.sub(BROKEN, line.strip()).replace("\xad", "") for line in lines)
    return [line for line in marked if line]


def _usual(lookalike: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", lookalike[0].translate(_SIMPLIFIED))
