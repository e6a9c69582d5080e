"""Getting the printed text of each page out of PDFium.

It is slow with Chinese in an embedded OpenType font, and not thread-safe. So when a file proves
slow, a second process reads it from the back until the two meet.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING, NamedTuple

import pypdfium2 as pdfium

from elbench_desktop.core.processes import Child, start_child
from elbench_desktop.suites.haystack.sources.stand_in_font import StandInFont
from elbench_desktop.suites.haystack.sources.text import Progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_PDFIUM = threading.Lock()  # even different documents must take turns
_STAMP_CHARS = 200  # a scanner's stamp may add a line or two of real text to a picture
_TRIAL_SECONDS = 0.2  # of reading alone, to learn the pace
_LONG_SECONDS = 2.0  # still to go; for less, starting a process gains little

StandInFont().setup()  # PDFium has one source of fonts for the whole process


class PrintedPage(NamedTuple):
    text: str
    may_be_picture: bool


def read_pages(data: bytes, on_progress: Progress) -> list[PrintedPage]:
    """Raises PdfiumError."""
    front: list[PrintedPage] = []
    back: list[PrintedPage] = []  # the last page first
    with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf, closing(_Helper(data)) as helper:
        total, started = len(pdf), time.monotonic()
        while len(front) + len(back) < total:
            front.append(_read_page(pdf, len(front)))
            back += helper.arrived()
            del back[total - len(front) :]
            done, spent = len(front) + len(back), time.monotonic() - started
            on_progress(done, total)
            if spent >= _TRIAL_SECONDS and spent / done * (total - done) > _LONG_SECONDS:
                helper.start_once()
    return front + back[::-1]


def _read_page(pdf: pdfium.PdfDocument, number: int) -> PrintedPage:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
        text = layer.get_text_range()
        pictures = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
        return PrintedPage(text, len(text) < _STAMP_CHARS and any(pictures))


class _Helper:
    """It is never waited for. If it fails, its pages are read from the front like the others."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._may_start = (os.cpu_count() or 1) > 1
        self._child: Child | None = None

    def start_once(self) -> None:
        if self._may_start:
            self._may_start = False
            with suppress(OSError, AssertionError):  # a pool's worker may not start a process
                self._child = start_child(_read_backwards)

    def arrived(self) -> Iterator[PrintedPage]:
        try:
            while self._child and self._child.pipe.poll():
                if page := self._child.pipe.recv():
                    yield page
                else:
                    self._child.pipe.send_bytes(self._data)
        except (EOFError, OSError):
            self.close()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.stop()


def _read_backwards(pipe: "Connection") -> None:
    with suppress(EOFError, OSError, pdfium.PdfiumError):
        pipe.send(None)  # ready for the file
        with closing(pdfium.PdfDocument(pipe.recv_bytes())) as pdf:
            for number in reversed(range(len(pdf))):
                pipe.send(_read_page(pdf, number))
