import asyncio
import time
import traceback

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShowEvent

from elbench_desktop.ui.loop import WindowLoop
from elbench_desktop.ui.tasks import cancel_all
from elbench_desktop.ui.theme import apply_theme
from elbench_desktop.ui.window import MainWindow
from tests.support.server import Server
from tests.support.window import User


class SteppedLoop(WindowLoop):
    """Qt also delivers events between a test's steps, and tasks must find their loop then."""

    def run_forever(self):
        try:
            return super().run_forever()
        finally:
            asyncio._set_running_loop(self)


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    qapp.setQuitOnLastWindowClosed(False)
    qapp.setStyle("Fusion")
    apply_theme(qapp)


class StrayWindows(QObject):
    """A control that is shown before it has a parent flashes up as a window of its own."""

    def __init__(self):
        super().__init__()
        self.seen = []

    def eventFilter(self, watched, event):
        if type(event) is QShowEvent and watched.isWidgetType():
            plain = watched.windowType() == Qt.WindowType.Window  # no dialog, menu or tooltip
            if plain and not watched.windowTitle():
                callers = traceback.extract_stack(limit=4)[:-1]
                if "elbench_desktop" in callers[-1].filename:  # a test may show a part alone
                    self.seen.append(f"{watched}\n{''.join(traceback.format_list(callers))}")
        return False


@pytest.fixture(autouse=True)
def no_stray_windows(qapp):
    strays = StrayWindows()
    qapp.installEventFilter(strays)
    yield
    qapp.removeEventFilter(strays)
    assert not strays.seen, "\n".join(strays.seen)


@pytest.fixture
def loop(qapp):
    """The window's event loop. Drive it with `loop.run_until_complete` or `until`."""
    with SteppedLoop(qapp) as event_loop:
        asyncio.set_event_loop(event_loop)
        yield event_loop
        event_loop.run_until_complete(cancel_all())
    asyncio._set_running_loop(None)
    asyncio.set_event_loop(None)
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def until(loop):
    """`until(condition)` runs the loop until the condition gives something, and returns that."""

    async def wait(condition, seconds):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline, "the window never reached the expected state"
            await asyncio.sleep(0.01)
        return found

    return lambda condition, seconds=60: loop.run_until_complete(wait(condition, seconds))


@pytest.fixture
def workspace(home):
    from elbench_desktop.app.workspace import Workspace

    opened = Workspace(home)
    yield opened
    opened.close()


@pytest.fixture
def launch(loop, until, home):
    """`launch()` opens the app, and gives the user who sits in front of it."""
    windows = []

    async def open_window(folder):
        windows.append(MainWindow(folder))
        windows[-1].show()
        return User(windows[-1], until)

    yield lambda folder=home: loop.run_until_complete(open_window(folder))
    for window in windows:
        loop.run_until_complete(window.shut_down())
    loop.run_until_complete(cancel_all())
    for window in windows:
        window.workbench.workspace.close()
        window.deleteLater()


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def server():
    running = Server()
    yield running
    running.close()
