"""The Help menu. What it opens is imported on first use, to keep the start quick."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from elbench_desktop import __version__
from elbench_desktop.core.language import language, tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import label

if TYPE_CHECKING:
    from elbench_desktop.ui.help.viewer import HelpViewer

LICENCES = "THIRD-PARTY-LICENCES.txt"  # only installers carry it


class Help:
    def __init__(self, menu: QMenu, window: QWidget) -> None:
        self._window = window
        self._viewer: HelpViewer | None = None
        guide = "guide.zh.md" if language() == "zh" else "guide.md"
        menu.addAction(tr("Teacher's &guide"), QKeySequence("F1"), lambda: self._show_page(guide))
        menu.addAction(tr("All &help pages"), lambda: self._show_page("README.md"))
        menu.addAction(tr("For &IT staff"), lambda: self._show_page("it.md"))
        menu.addSeparator()
        about = menu.addAction(tr("&About ELBench Desktop"), lambda: spawn(self._about(), window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _show_page(self, name: str) -> None:
        self._opened_viewer().open(shipped("docs", name))

    def _opened_viewer(self) -> "HelpViewer":
        from elbench_desktop.ui.help.viewer import HelpViewer

        if self._viewer is None:
            # With no parent it stays usable beside a dialog, which is when a guide is needed.
            self._viewer = HelpViewer()
            self._window.destroyed.connect(self._viewer.deleteLater)
        self._viewer.showNormal()
        self._viewer.raise_()
        self._viewer.activateWindow()
        return self._viewer

    async def _about(self) -> None:
        from elbench_desktop.ui.dialogs import accepted, question_dialog

        paragraphs = (
            tr("Version {version}. Free software under the MIT licence.", version=__version__),
            tr(
                "The benchmark is ZeroLoss-Lab's ELBench. The long-document tasks follow "
                "HaystackBench. The tokenizer is OpenAI's tiktoken, list prices come from "
                "genai-prices, and the window is made with Qt for Python (LGPL 3)."
            ),
            tr(
                "The starter pack, the rubrics, the help pages and the Chinese translation "
                "are model-written."
            ),
        )
        dialog, licences = question_dialog(
            self._window,
            "ELBench Desktop",
            tr("Third-party licences"),
            *map(label, paragraphs),
            other=tr("Close"),
        )
        bundled = shipped(LICENCES).is_file()
        licences.setVisible(bundled)
        licences.setEnabled(bundled)
        if await accepted(dialog):
            self._opened_viewer().open(shipped(LICENCES))
