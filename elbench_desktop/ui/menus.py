"""The menu bar."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from elbench_desktop.core.language import tr
from elbench_desktop.ui.help.menu import Help
from elbench_desktop.ui.language import add_language_menu
from elbench_desktop.ui.start_page import recent_file_text
from elbench_desktop.ui.widgets import no_mnemonic

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench

Errand = Callable[["Workbench"], Awaitable[None]]


class Menus(NamedTuple):
    """The entries that depend on what is open."""

    save: QAction
    share: QAction
    export: QAction
    run: QAction
    pause: QAction
    resume: QAction
    stop: QAction
    panels: QMenu


def build_menus(window: "MainWindow") -> Menus:
    def command(menu: QMenu, text: str, errand: Errand, keys: str = "") -> QAction:
        return menu.addAction(text, QKeySequence(keys), lambda: window.do(errand))

    file = window.menuBar().addMenu(tr("&File"))
    command(
        file, tr("&New experiment…"), lambda bench: bench.starting.new_experiment("suite"), "Ctrl+N"
    )
    command(file, tr("&Open experiment…"), lambda bench: bench.files.choose(), "Ctrl+O")
    recent = file.addMenu(tr("Open &recent"))
    recent.aboutToShow.connect(lambda: _list_recent(window, recent))
    file.addSeparator()
    save = command(file, tr("&Save experiment as…"), lambda bench: bench.files.save(), "Ctrl+S")
    share = command(file, tr("Save for a &colleague…"), lambda bench: bench.files.share())
    export = command(file, tr("&Export…"), lambda bench: bench.exports.export(), "Ctrl+E")
    file.addSeparator()
    command(file, tr("&Back up…"), partial(_back_up, window))
    file.addAction(tr("Restore from a bac&kup…"), window.restore_backup)
    file.addSeparator()
    leave = file.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), window.close)
    leave.setMenuRole(QAction.MenuRole.QuitRole)

    edit = window.menuBar().addMenu(tr("&Edit"))
    _add_text_commands(edit)
    edit.addSeparator()
    command(edit, tr("My &questions…"), lambda bench: bench.starting.show_questions())
    command(edit, tr("My &rubrics…"), partial(_show_rubrics, window))
    command(edit, tr("My tutoring &scenarios…"), partial(_show_scenarios, window))
    command(edit, tr("Add &benchmark data…"), lambda bench: bench.add_benchmark())
    edit.addSeparator()
    command(edit, tr("&Models and keys…"), lambda bench: bench.show_models(), "Ctrl+Shift+M")
    command(edit, tr("Net&work settings…"), partial(_show_network_settings, window))

    view = window.menuBar().addMenu(tr("&View"))
    command(view, tr("&Start page"), lambda bench: bench.show_start_page(), "Ctrl+1")
    command(view, tr("&Results and panels"), lambda bench: bench.show_panels(), "Ctrl+2")
    command(view, tr("&Compare experiments…"), lambda bench: bench.compare_runs())
    command(view, tr("Check the &judge…"), lambda bench: bench.check_judge())
    view.addSeparator()
    panels = view.addMenu(tr("&Panels"))
    command(view, tr("Reset the &layout"), lambda bench: bench.reset_layout())
    view.addSeparator()
    add_language_menu(view, window, window.preferences)

    running = window.menuBar().addMenu(tr("&Run"))
    run = command(
        running, tr("&Run the experiment…"), lambda bench: bench.starting.run_edited(), "Ctrl+R"
    )
    command(running, tr("Try a &demo"), lambda bench: bench.starting.try_demo())
    running.addSeparator()
    pause = running.addAction(tr("&Pause"), QKeySequence("Ctrl+Shift+P"))
    resume = running.addAction(tr("&Continue"), QKeySequence("Ctrl+Shift+R"))
    stop = running.addAction(tr("&Stop"), QKeySequence("Ctrl+."))

    help_menu = window.menuBar().addMenu(tr("&Help"))
    help_menu.setObjectName("help")
    Help(help_menu, window)

    for waiting in (save, share, export, run, pause, resume, stop, panels):
        waiting.setEnabled(False)
    return Menus(save, share, export, run, pause, resume, stop, panels)


def _list_recent(window: "MainWindow", menu: QMenu) -> None:
    def open_file(path: Path) -> Callable[[], None]:
        return lambda: window.do(lambda bench: bench.open_experiment(path))

    menu.clear()
    for path in window.preferences.recent_files():
        menu.addAction(no_mnemonic(recent_file_text(path)), open_file(path))
    if menu.isEmpty():
        menu.addAction(tr("No files yet")).setEnabled(False)


def _add_text_commands(menu: QMenu) -> None:
    """They act on the box that has the focus, which also answers their keys itself."""

    def on_focused(method: str) -> Callable[[], object]:
        return lambda: getattr(QApplication.focusWidget(), method, lambda: None)()

    keys = QKeySequence.StandardKey
    for text, key, method in (
        (tr("&Undo"), keys.Undo, "undo"),
        (tr("Re&do"), keys.Redo, "redo"),
        (tr("Cu&t"), keys.Cut, "cut"),
        (tr("&Copy"), keys.Copy, "copy"),
        (tr("&Paste"), keys.Paste, "paste"),
        (tr("Select &all"), keys.SelectAll, "selectAll"),
    ):
        # After a tab the keys are only shown. As a shortcut they would be taken from tables.
        shown = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
        menu.addAction(f"{text}\t{shown}", on_focused(method))


async def _show_network_settings(window: "MainWindow", bench: "Workbench") -> None:
    from elbench_desktop.ui.network_dialog import show_network_settings

    await show_network_settings(window, bench.workspace.home)


async def _back_up(window: "MainWindow", bench: "Workbench") -> None:
    from elbench_desktop.ui.commands import backups

    await backups.back_up(window, bench.workspace.home)


async def _show_rubrics(window: "MainWindow", bench: "Workbench") -> None:
    from elbench_desktop.ui.rubrics.editor import show_rubrics

    await show_rubrics(window, bench.workspace)


async def _show_scenarios(window: "MainWindow", bench: "Workbench") -> None:
    from elbench_desktop.ui.scenarios.library import show_scenarios

    chosen = await show_scenarios(window, bench.workspace.scenarios)
    bench.editor.follow_data()
    if chosen:
        await bench.starting.new_experiment("scenario", chosen)
