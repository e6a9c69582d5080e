import asyncio
import gc
import logging
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from elbench_desktop.core.secrets import without_credentials
from elbench_desktop.providers.keys import clean_key
from elbench_desktop.ui.errors import catching_errors, logging_to
from elbench_desktop.ui.tasks import spawn

KEY = "9d1c44e0b7aa4f02b6e1"


def fail():
    raise RuntimeError(f"broke with {clean_key(KEY)}")


async def failing():
    fail()


PLACES = {
    "slot": lambda _: QTimer.singleShot(0, fail),
    "thread": lambda _: threading.Thread(target=fail).start(),
    "callback": lambda _: asyncio.get_running_loop().call_soon(fail),
    "task": lambda window: spawn(failing(), window),
    "forgotten task": lambda _: asyncio.ensure_future(failing()),
}


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("place", PLACES)
def test_an_unexpected_error_is_shown_once_and_logged_without_the_key(user, home, place):
    log = home / "logs" / "elbench.log"

    def both_logged():
        gc.collect(0)
        return log.exists() and log.read_text().count("Unexpected error") == 2

    assert user.bench
    with logging_to(home), catching_errors(user.window):
        for _ in range(2):
            user.act(lambda: PLACES[place](user.window) and None)
        user.until(both_logged)
    [box] = user.window.findChildren(QMessageBox)
    assert "Something went wrong" in box.text()
    user.click("Copy the details")
    for text in (QApplication.clipboard().text(), log.read_text()):
        assert "RuntimeError: broke with [key]" in text
        assert KEY not in text


@pytest.mark.parametrize(
    "line",
    [
        "Authorization: Bearer hunter2",
        "http://amy:hunter2@127.0.0.1:3128",
        "GET /models?key=hunter2&page=2",
        "{'x-api-key': 'hunter2'}",
        "sk-proj-hunter2hunter2hunter2",
    ],
)
def test_keys_that_the_app_never_used_are_hidden_too(line):
    assert "hunter2" not in without_credentials(line)


def test_the_log_stays_small(home):
    with logging_to(home):
        for _ in range(5):
            logging.getLogger("elbench_desktop").error("- " * 300_000)
    assert len(list((home / "logs").iterdir())) == 3
