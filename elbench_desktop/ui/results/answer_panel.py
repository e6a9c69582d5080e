"""One answer in full. The page can load nothing but its own formulas, and opens no link."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtWidgets import QFrame, QStackedLayout, QTextBrowser, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.ui.results.answer_page import FOLD_SCHEME, Page, answer_page, style_sheet
from elbench_desktop.ui.results.latest import Latest
from elbench_desktop.ui.results.markup import Look
from elbench_desktop.ui.theme import colours
from elbench_desktop.ui.widgets import STRETCH, button, column, hint, panel, row

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._images: dict[str, QImage] = {}
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(tr("Answer"))
        self.document().setDocumentMargin(10)

    def show_page(self, page: Page, look: Look, keep_place: bool) -> None:
        place = self.verticalScrollBar().value() if keep_place else 0
        self.clear()  # forgets the last page's formulas, whose names come again
        self._images = page.images
        self.document().setDefaultStyleSheet(style_sheet(look))
        self.setHtml(page.html)
        if place:
            self.document().size()  # finishes the layout, so that the place exists
            self.verticalScrollBar().setValue(place)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        # Never None, at which Qt would try the disk itself.
        return self._images.get(QUrl(name).toString(), QImage())


def _wash(colour: str, paper: str) -> str:
    ink, under = QColor(colour), QColor(paper)
    shares = ((ink.red(), under.red()), (ink.green(), under.green()), (ink.blue(), under.blue()))
    return QColor(*(round(0.14 * a + 0.86 * b) for a, b in shares)).name()


class AnswerPanel(QWidget):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: tuple[Results, Attempt] | None = None
        self._transcript: Transcript | None = None
        self._unfolded: frozenset[int] = frozenset()
        self.work = Latest(self)
        self.reader = _Reader()
        self.reader.anchorClicked.connect(self._fold)
        self.copy_button = button(tr("Copy the whole conversation"), self._copy)
        footer = row(STRETCH, self.copy_button)
        footer.setContentsMargins(6, 0, 6, 6)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            hint(
                tr("Click a cell of the heatmap, or a row under Answers, to read the answer here.")
            )
        )
        self._pages.addWidget(panel(column(self.reader, footer, spacing=6)))

    def show_answer(self, results: Results, attempt: Attempt) -> None:
        self._shown, self._unfolded = (results, attempt), frozenset()
        self._set_page(first_sight=True)

    def clear(self) -> None:
        self.work.drop()
        self._shown = self._transcript = None
        self.reader.clear()
        self._pages.setCurrentIndex(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._set_page(first_sight=False)

    def _look(self) -> Look:
        scheme = colours()
        return Look(
            ink=scheme.text,
            muted=scheme.muted,
            question=_wash(scheme.muted, scheme.surface),
            reply=scheme.tint,
            right=_wash(scheme.good, scheme.surface),
            wrong=_wash(scheme.problem, scheme.surface),
            unmarked=_wash("#e0a100", scheme.surface),
            font_pixels=self.reader.fontInfo().pixelSize(),
            scale=self.devicePixelRatioF(),
        )

    def _set_page(self, first_sight: bool) -> None:
        """At first sight the words come at once, and the formulas when they are drawn."""
        if self._shown is None:
            return
        (results, attempt), look, unfolded = self._shown, self._look(), self._unfolded

        def compute() -> tuple[Transcript | None, Page]:
            transcript = self._workspace.transcript(results.info.id, attempt)
            page = answer_page(results, attempt, transcript, look, unfolded, not first_sight)
            return transcript, page

        def present(done: tuple[Transcript | None, Page]) -> None:
            self._transcript, page = done
            self.reader.show_page(page, look, keep_place=not first_sight)
            self.copy_button.setEnabled(self._transcript is not None)
            self._pages.setCurrentIndex(1)
            if first_sight and page.has_formulas:
                self._set_page(first_sight=False)

        self.work.drop()
        self.work.request(compute, present)

    def _fold(self, link: QUrl) -> None:
        if link.scheme() == FOLD_SCHEME:
            self._unfolded ^= {int(link.path())}
            self._set_page(first_sight=False)

    def _copy(self) -> None:
        if self._transcript:
            texts = (
                text for turn in self._transcript.turns for text in (turn.reasoning, turn.text)
            )
            QGuiApplication.clipboard().setText("\n\n".join(filter(None, texts)))
