"""A page of rich text that can load nothing but its own formulas, and opens no link."""

from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QFrame, QTextBrowser

from elbench_desktop.ui.results.markup import Look, Page
from elbench_desktop.ui.theme import colours


class Reader(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._images: dict[str, QImage] = {}
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(10)

    def look(self) -> Look:
        scheme = colours()
        return Look(
            ink=scheme.text,
            muted=scheme.muted,
            question=_wash(scheme.muted, scheme.surface),
            reply=scheme.tint,
            right=_wash(scheme.good, scheme.surface),
            wrong=_wash(scheme.problem, scheme.surface),
            unmarked=_wash("#e0a100", scheme.surface),
            font_pixels=self.fontInfo().pixelSize(),
            scale=self.devicePixelRatioF(),
        )

    def show_page(self, page: Page, look: Look, keep_place: bool) -> None:
        place = self.verticalScrollBar().value() if keep_place else 0
        self.clear()  # forgets the last page's formulas, whose names come again
        self._images = page.images
        self.document().setDefaultStyleSheet(_style_sheet(look))
        self.setHtml(page.html)
        if place:
            self.document().size()  # finishes the layout, so that the place exists
            self.verticalScrollBar().setValue(place)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        # Never None, at which Qt would try the disk itself.
        return self._images.get(QUrl(name).toString(), QImage())


def _style_sheet(look: Look) -> str:
    return f"""
        p, ul, ol, pre {{ margin-top: 3px; margin-bottom: 3px; }}
        h1, h2, h3, h4, h5, h6 {{ font-size: medium; margin-top: 6px; margin-bottom: 2px; }}
        pre {{ white-space: pre-wrap; }}
        .muted {{ color: {look.muted}; }}
        .speaker {{ color: {look.muted}; font-weight: 600; margin-top: 12px; }}
        .needle {{ background-color: #ffe066; color: #1a1a1a; }}
        table.ruled {{ border-collapse: collapse; }}
        table.ruled td, table.ruled th {{ border: 1px solid {look.muted}; padding: 3px; }}
    """


def _wash(colour: str, paper: str) -> str:
    ink, under = QColor(colour), QColor(paper)
    shares = ((ink.red(), under.red()), (ink.green(), under.green()), (ink.blue(), under.blue()))
    return QColor(*(round(0.14 * a + 0.86 * b) for a, b in shares)).name()
