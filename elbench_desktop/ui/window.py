"""The main window. It imports nothing heavy, so that the start page shows at once."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from elbench_desktop.ui.drops import accept_drops
from elbench_desktop.ui.icons import picture
from elbench_desktop.ui.loading import load_ahead, load_workbench
from elbench_desktop.ui.menus import Errand, build_menus
from elbench_desktop.ui.preferences import Preferences
from elbench_desktop.ui.start_page import StartPage
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import column, fit_to_screen, panel

if TYPE_CHECKING:
    from elbench_desktop.ui.workbench import Workbench

_FIRST_SIZE = QSize(1340, 820)
_PAINT_SECONDS = 1  # a window that starts minimised is never painted


class MainWindow(QMainWindow):
    """`closed` is set once everything is saved. `workbench` is None until it has loaded."""

    def __init__(self, home: Path) -> None:
        super().__init__()
        self.preferences = Preferences(home)
        self.workbench: Workbench | None = None
        self.closed = asyncio.Event()
        self._painted = asyncio.Event()
        self._closing: asyncio.Task[object] | None = None
        self.setWindowTitle("ELBench Desktop")
        self.setWindowIcon(QIcon(picture("app", 64)))
        self.start_page = StartPage()
        self.pages = QStackedWidget()
        self.pages.addWidget(self.start_page)
        self.notices = column()
        centre = column(self.notices, spacing=0)
        centre.addWidget(self.pages, 1)
        self.setCentralWidget(panel(centre))
        self.statusBar()
        self.menus = build_menus(self)
        self.start_page.test_chosen.connect(
            lambda kind: self.do(lambda bench: bench.starting.new_experiment(kind))
        )
        self.start_page.demo_chosen.connect(
            lambda: self.do(lambda bench: bench.starting.try_demo())
        )
        self.start_page.models_chosen.connect(lambda: self.do(lambda bench: bench.show_models()))
        accept_drops(self, lambda path: self.do(lambda bench: bench.starting.open_dropped(path)))
        if not self.restoreGeometry(self.preferences.layout("geometry")):
            self.resize(_FIRST_SIZE)
            fit_to_screen(self)
        self._home = home
        self._errand: asyncio.Task[object] | None = None
        self._loading = spawn(self._load(), self)

    def do(self, errand: Errand) -> None:
        """Carry out a command once the workbench has loaded. A double click counts once."""

        async def when_loaded() -> None:
            await asyncio.shield(self._loading)
            assert self.workbench is not None
            await errand(self.workbench)

        if self._errand is None or self._errand.done():
            self._errand = spawn(when_loaded(), self)

    def take_over(self, file: Path | None) -> None:
        """From a second launch, or from the system. The file waits for any open dialog."""

        async def when_free(path: Path) -> None:
            while self._errand and not self._errand.done():
                await asyncio.wait([self._errand])
            self.do(lambda bench: bench.open_experiment(path))

        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        if file:
            spawn(when_free(file), self)

    def restore_backup(self) -> None:
        """Not through `do`: a damaged library leaves no workbench."""
        spawn(self._restore(), self)

    async def _restore(self) -> None:
        from elbench_desktop.ui.commands.backups import restore
        from elbench_desktop.ui.dialogs import show_news

        await asyncio.wait([self._loading])
        bench = self.workbench
        let_go = bench.workspace.library.let_go if bench else lambda: None
        if news := await restore(self, self._home, let_go):
            if bench:
                bench.control.runs_changed.emit()
                bench.editor.follow_data()
                bench.editor.draft.saved_models_changed.emit()
            else:
                self._loading = spawn(self._load(), self)
            await show_news(self, news)

    async def _load(self) -> None:
        await asyncio.wait([spawn(self._painted.wait(), self)], timeout=_PAINT_SECONDS)
        self.workbench = await load_workbench(self, self._home)
        spawn(self.workbench.recovery.offer(), self)
        spawn(load_ahead(), self)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = super().focusNextPrevChild(forward)
        passed = set()
        while self.workbench and self.workbench.docks.hides(now := self.focusWidget()):
            if now in passed:
                break
            passed.add(now)
            super().focusNextPrevChild(forward)
        return moved

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._painted.set()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.closed.is_set())
        if not self.closed.is_set() and (self._closing is None or self._closing.done()):
            self._closing = spawn(self._close_if_agreed(), self)

    async def _close_if_agreed(self) -> None:
        if self.workbench is None or await self.workbench.may_close():
            await self.shut_down()

    async def shut_down(self) -> None:
        """Pause any run, remember the layout, and close."""
        try:
            await asyncio.wait([self._loading])
            self.preferences.keep_layout("geometry", self.saveGeometry())
            if self.workbench:
                await self.workbench.shut_down()
        finally:
            self.closed.set()
            self.close()
