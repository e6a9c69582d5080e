"""Keeps the Library and the start page's recent list up to date."""

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from elbench_desktop.ui.docks.library import run_details
from elbench_desktop.ui.start_page import recent_file_text
from elbench_desktop.ui.tasks import spawn

if TYPE_CHECKING:
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench

_RECENT_RUNS = 5


class RunLists:
    def __init__(self, window: "MainWindow", bench: "Workbench") -> None:
        self._window, self._bench = window, bench
        self._listing = asyncio.Lock()

    def refresh(self) -> None:
        spawn(self._list_runs(), self._window)

    async def _list_runs(self) -> None:
        async with self._listing:  # in order, so that an older list never replaces a newer
            runs = await asyncio.to_thread(self._bench.workspace.list_runs)
        self._bench.library.show_runs(runs, self._bench.run_on_show)
        recent_runs = [
            (f"{info.name}  ·  {run_details(info)}", partial(self._bench.ask_to_open, info.id))
            for info in runs[:_RECENT_RUNS]
        ]
        recent_files = [
            (recent_file_text(path), partial(self._ask_to_open_file, path))
            for path in self._window.preferences.recent_files()
        ]
        self._window.start_page.show_recent([*recent_runs, *recent_files])

    def _ask_to_open_file(self, path: Path) -> None:
        self._window.do(lambda _: self._bench.open_experiment(path))
