"""The menu bar."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench


@dataclass(frozen=True)
class Menus:
    """The entries that depend on what is open."""

    save: QAction
    export: QAction
    panels: QMenu


def build_menus(window: "MainWindow") -> Menus:
    def command(
        menu: QMenu, text: str, errand: Callable[["Workbench"], Awaitable[None]], keys: str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: window.do(errand))
        return action

    async def network_settings(bench: "Workbench") -> None:
        from elbench_desktop.ui.network_dialog import show_network_settings

        await show_network_settings(window, bench.workspace.home)

    async def back_up(bench: "Workbench") -> None:
        from elbench_desktop.ui import backups

        await backups.back_up(window, bench.workspace.home)

    async def my_rubrics(bench: "Workbench") -> None:
        from elbench_desktop.ui.rubrics.editor import show_rubrics

        await show_rubrics(window, bench.workspace)

    async def scenarios(bench: "Workbench") -> None:
        from elbench_desktop.ui.scenarios.library import show_scenarios

        chosen = await show_scenarios(window, bench.workspace.scenarios)
        bench.editor.tests.follow_data()
        if chosen:
            await bench.new_experiment("scenario", chosen)

    file = window.menuBar().addMenu(tr("&File"))
    command(file, tr("&New experiment…"), lambda bench: bench.new_experiment("suite"), "Ctrl+N")
    command(file, tr("&Open experiment…"), lambda bench: bench.choose_experiment(), "Ctrl+O")
    save = command(file, tr("&Save experiment as…"), lambda bench: bench.save(), "Ctrl+S")
    file.addSeparator()
    command(file, tr("&Models and keys…"), lambda bench: bench.show_models(), "Ctrl+Shift+M")
    command(file, tr("My q&uestions…"), lambda bench: bench.show_questions())
    command(file, tr("My &rubrics…"), my_rubrics)
    command(file, tr("My &tutoring scenarios…"), scenarios)
    command(file, tr("&Add benchmark data…"), lambda bench: bench.add_benchmark())
    command(file, tr("Net&work settings…"), network_settings)
    export = command(file, tr("&Export…"), lambda bench: bench.exports.export(), "Ctrl+E")
    file.addSeparator()
    command(file, tr("&Back up…"), back_up)
    file.addAction(tr("Restore from a bac&kup…"), window.restore_backup)
    file.addSeparator()
    file.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), window.close)

    view = window.menuBar().addMenu(tr("&View"))
    command(view, tr("&Start page"), lambda bench: bench.show_start_page(), "Ctrl+1")
    command(view, tr("&Results and panels"), lambda bench: bench.show_panels(), "Ctrl+2")
    command(view, tr("&Compare experiments…"), lambda bench: bench.compare_runs())
    command(view, tr("Check the &judge…"), lambda bench: bench.check_judge())
    view.addSeparator()
    panels = view.addMenu(tr("&Panels"))
    command(view, tr("Reset the &layout"), lambda bench: bench.reset_layout())
    for waiting in (save, export, panels):
        waiting.setEnabled(False)
    return Menus(save, export, panels)
