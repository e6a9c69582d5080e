"""The window, from its opening to its close."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path

from elbench_desktop.app.threads import switch_threads_sooner
from elbench_desktop.core.paths import default_home
from elbench_desktop.core.sidecar import using_sidecar
from elbench_desktop.ui.application import Application
from elbench_desktop.ui.collector import collect_on_gui_thread
from elbench_desktop.ui.errors import catching_errors, logging_to
from elbench_desktop.ui.language import apply_language
from elbench_desktop.ui.loop import WindowLoop
from elbench_desktop.ui.single_window import SingleWindow
from elbench_desktop.ui.tasks import cancel_all, spawn
from elbench_desktop.ui.theme import apply_theme
from elbench_desktop.ui.window import MainWindow


def prepared_application() -> Application:
    app = Application()
    apply_language(app, default_home())
    apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app))
    collect_on_gui_thread(app)
    return app


def run(single: SingleWindow, file: Path | None) -> None:
    app = prepared_application()
    switch_threads_sooner()
    with WindowLoop(app) as loop:
        asyncio.set_event_loop(loop)
        loop.run_until_complete(_show_window(app, single, file))


async def _show_window(app: Application, single: SingleWindow, file: Path | None) -> None:
    window = MainWindow(default_home())
    for interruption in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has no such signals for a window
            asyncio.get_running_loop().add_signal_handler(
                interruption, lambda: spawn(window.shut_down(), window)
            )
    with logging_to(default_home()), catching_errors(window), using_sidecar():
        window.show()
        if file:
            window.take_over(file)
        app.hand_files_to(window.take_over)
        single.listen(window, window.take_over)
        await window.closed.wait()
        await cancel_all()
    if window.workbench:
        window.workbench.workspace.close()
