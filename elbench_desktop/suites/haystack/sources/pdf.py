"""The text of a PDF."""

import re
import threading
import unicodedata
from contextlib import closing

import pypdfium2 as pdfium

from elbench_desktop.core.archives import damaged
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.sources.reflow import BROKEN, reflow, without_running_heads
from elbench_desktop.suites.haystack.sources.stand_in_font import StandInFont
from elbench_desktop.suites.haystack.sources.text import Document, Progress

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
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

StandInFont().setup()  # PDFium has one source of fonts for the whole process


def read_pdf(data: bytes, name: str, on_progress: Progress) -> Document:
    printed, pictured = _extract(data, name, on_progress)
    everything = "".join(line for page in printed for line in page)
    if len(_NOT_TEXT.findall(everything)) > len(everything) / 4:
        raise InputError(
            tr(
                "The letters in {file} are stored as shapes that cannot be turned back into "
                "text. Use a Word or EPUB copy, or run text recognition (OCR) on it first.",
                file=name,
            )
        )
    pages = without_running_heads([_cleaned(page) for page in printed])
    pictures = sum(sum(map(len, pages[number])) <= _CAPTION_CHARS for number in pictured)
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


def _extract(data: bytes, name: str, on_progress: Progress) -> tuple[list[list[str]], list[int]]:
    """The lines of each page, and which pages may be pictures."""
    pages, pictured = [], []
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            for number in range(len(pdf)):
                with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                    text = layer.get_text_range()
                    pages.append(text.replace(BROKEN, BROKEN + "\n").splitlines())
                    # A scanner's stamp may add a line or two of real text.
                    if len(text) < 4 * _CAPTION_CHARS and _has_picture(page):
                        pictured.append(number)
                on_progress(number + 1, len(pdf))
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
    return pages, pictured


def _has_picture(page: pdfium.PdfPage) -> bool:
    return any(page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def _cleaned(page: list[str]) -> list[str]:
    lines = (_LOOKALIKES.sub(_usual, _NOT_TEXT.sub("", line)) for line in page)
    marked = (_LAST_HYPHEN.sub(BROKEN, line.strip()).replace("\xad", "") for line in lines)
    return [line for line in marked if line]


def _usual(lookalike: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", lookalike[0].translate(_SIMPLIFIED))
