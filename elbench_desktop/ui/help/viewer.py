"""The manual in a window of its own. It reads shipped files only, and fetches nothing."""

import html
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QKeySequence,
    QShortcut,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.ui.controls import search_box
from elbench_desktop.ui.help.pages import page_html
from elbench_desktop.ui.theme import colours
from elbench_desktop.ui.widgets import STRETCH, button, column, fit_to_screen, row

_MARGIN = 24


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Help page"))
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        self.document().setDocumentMargin(_MARGIN)
        self._restyle()

    def show_page(self, url: QUrl) -> None:
        self.setSource(url, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        path = Path(self.source().resolved(QUrl(name)).toLocalFile())
        if kind == QTextDocument.ResourceType.ImageResource.value:
            return self._fitted(QImage(str(path)))
        if path.is_file():
            return page_html(path)
        missing = tr("This file comes with the app's source code, and is not installed.")
        return f"<p>{html.escape(missing)}</p>"

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and not self.source().isEmpty():
            self._restyle()
            self.reload()

    def _fitted(self, picture: QImage) -> QImage:
        """Left to the document, a wide picture is shrunk roughly and its text breaks up."""
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN - 4
        if picture.width() > room > 0:
            density = self.devicePixelRatioF()
            smoothly = Qt.TransformationMode.SmoothTransformation
            picture = picture.scaledToWidth(int(room * density), smoothly)
            picture.setDevicePixelRatio(density)
        return picture

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("https", "http"):
            QDesktopServices.openUrl(link)
        else:
            self.show_page(self.source().resolved(link))

    def _restyle(self) -> None:
        scheme = colours()
        self.document().setDefaultStyleSheet(
            f"a {{ color: {scheme.accent} }} h2, h3 {{ margin-top: 22px }} "
            f"h1 a, h2 a, h3 a {{ color: {scheme.text} }} "
            "li { margin-bottom: 4px } img { max-width: 100% } "
            "table { border-collapse: collapse; margin: 8px 0 } "
            f"td, th {{ border: 1px solid {scheme.border}; padding: 5px; text-align: left }} "
            f"pre {{ white-space: pre-wrap }} th, pre {{ background: {scheme.window} }}"
        )


class HelpViewer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(tr("ELBench Desktop help"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.pages = _Pages()
        back = button(tr("Previous page"), self.pages.backward)
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        contents = button(tr("All pages"), lambda: self.open(shipped("docs", "README.md")))
        self.search = search_box(tr("Find on this page"))
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.close)
        self.setLayout(column(row(back, contents, STRETCH, self.search), self.pages, margin=10))
        self.resize(980, 720)
        fit_to_screen(self)

    def open(self, path: Path) -> None:
        self.pages.show_page(QUrl.fromLocalFile(path))
        self.pages.setFocus()

    def _find_next(self) -> None:
        document, words = self.pages.document(), self.search.text()
        found = document.find(words, self.pages.textCursor())
        if found.isNull():
            found = document.find(words, QTextCursor(document))
        if not found.isNull():
            self.pages.setTextCursor(found)
