import asyncio
import gc
import time

import pytest
import qasync
from PySide6.QtCore import QEvent

from elbench_desktop.ui.tasks import cancel_all
from elbench_desktop.ui.theme import apply_theme


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    qapp.setQuitOnLastWindowClosed(False)
    apply_theme(qapp)


@pytest.fixture
def loop(qapp):
    """The window's event loop. Drive it with `loop.run_until_complete` or `until`."""
    gc.disable()  # as in the app: a collection on a worker thread may free a Qt object
    with qasync.QEventLoop(qapp) as event_loop:
        asyncio.set_event_loop(event_loop)
        yield event_loop
        event_loop.run_until_complete(cancel_all())
    asyncio.set_event_loop(None)
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()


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
