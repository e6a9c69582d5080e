import signal
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget

from elbench_desktop.core.runs import Attempt, RunState
from tests.support.running import experiment, write_bank, write_experiment
from tests.support.server import refusal


@pytest.fixture
def slow_file(tmp_path, server):
    server.delay = 0.05
    fields = experiment(write_bank(tmp_path, 40), server.model(), max_concurrency=1)
    return write_experiment(tmp_path, fields)


def visible_docks(user):
    return [d.objectName() for d in user.window.findChildren(QDockWidget) if d.isVisible()]


def test_the_start_page_needs_no_heavy_library():
    heavy = ["sqlalchemy", "pydantic", "httpx", "numpy", "pyqtgraph", "elbench_desktop.ui.dialogs"]
    code = (
        "import sys, elbench_desktop.ui.main, elbench_desktop.ui.session;"
        f"print([name for name in {heavy} if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_the_app_opens_a_file_and_ends_cleanly(home, slow_file):
    command = [sys.executable, "-c", "from elbench_desktop.ui.main import main; main()", slow_file]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as app:
        while not (home / "window.ini").exists() and app.poll() is None:
            time.sleep(0.05)
        app.send_signal(signal.SIGTERM)
        assert "Traceback" not in app.communicate(timeout=60)[1]
    assert app.returncode == 0
    assert slow_file.name in (home / "window.ini").read_text()


def test_one_click_runs_the_demo_and_it_is_there_next_time(launch):
    user = launch()
    tile = user.control("Try a demo (no key needed)")
    user.act(lambda: (tile.click(), tile.click()))
    results = user.results(RunState.FINISHED)
    assert len(results.outcomes) == results.plan.attempt_count
    assert len(user.bench.workspace.list_runs()) == 1
    assert len(visible_docks(user)) == 4
    user.quit()

    user = launch()
    assert visible_docks(user) == []
    user.pick_row(user.window.start_page.recent, 0)
    assert user.results(RunState.FINISHED).outcomes == results.outcomes


def test_pause_stop_and_continue(user, slow_file, server):
    user.open(slow_file)
    user.click("Run…", "Start")
    user.until(lambda: server.received)
    user.click("Pause")
    paused = user.results(RunState.PAUSED)
    assert 0 < paused.info.done == len(server.received) < 40
    user.click("Continue", "Stop")
    user.results(RunState.CANCELLED)
    server.delay = 0
    user.click("Continue")
    user.sees("40 of 40 answers")
    assert Attempt(39, "local", 1) in user.results(RunState.FINISHED).outcomes


def test_closing_asks_pauses_the_run_and_offers_it_next_time(launch, slow_file, server):
    server.delay = 0.5
    user = launch()
    user.open(slow_file)
    user.click("Run…", "Start")
    user.until(lambda: len(server.received) > 1)
    user.act(user.window.close)
    user.click("Cancel")
    assert user.bench.control.live
    user.act(user.window.close)
    user.click("Pause and close")
    user.until(user.window.closed.is_set)
    [info] = user.bench.workspace.list_runs()
    assert (info.state, info.done) == (RunState.PAUSED, len(server.received))

    server.delay = 0
    user = launch()
    user.click("Continue the run")
    assert len(user.results(RunState.FINISHED).outcomes) == len(server.received) == 40


def test_a_refused_key_is_explained_in_the_activity_panel(user, slow_file, server):
    server.respond = lambda _: refusal(401, "Incorrect API key")
    user.open(slow_file)
    user.click("Run…", "Start")
    user.results(RunState.PAUSED)
    assert "key" in user.bench.activity.problems.text()


def test_the_layout_is_remembered_and_can_be_reset(launch):
    user = launch()
    user.menu("Results and panels")
    user.until(lambda: visible_docks(user))
    user.window.addDockWidget(Qt.LeftDockWidgetArea, user.bench.docks.library)
    user.bench.docks.activity.close()
    user.menu("Start page")
    user.until(lambda: not visible_docks(user))
    user.quit()

    user = launch()
    user.menu("Results and panels")
    assert set(user.until(lambda: visible_docks(user))) == {"library", "experiment", "answer"}
    assert user.window.dockWidgetArea(user.bench.docks.library) == Qt.LeftDockWidgetArea
    user.menu("Reset the layout")
    user.until(lambda: len(visible_docks(user)) == 4)
    assert user.window.dockWidgetArea(user.bench.docks.library) == Qt.RightDockWidgetArea


def test_a_bad_file_names_its_field(user, tmp_path):
    user.menu("Open experiment…")
    user.choose(write_experiment(tmp_path, experiment("bank.jsonl", trials="<b>many</b>")))
    user.dismiss("trials")
    assert user.window.start_page.isVisible()
