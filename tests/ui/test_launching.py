"""Real processes: a second launch, a kill, and no screen."""

import os
import subprocess
import sys
import time

import pytest

from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.single_window import SingleWindow
from tests.support.running import experiment, write_bank, write_experiment

APP = [sys.executable, "-c", "from elbench_desktop.ui.main import main; main()"]
AT_WORK = """
from elbench_desktop.ui import main, window

class AtWork(window.MainWindow):
    def take_over(self, file):
        async def run_and_type(bench):
            await bench.open_experiment(file)
            await bench.control.start(await bench.editor.draft.plan())
            bench.editor.experiment()
            bench.editor.draft.set("name", "Typed before the crash")

        self.do(run_and_type)

window.MainWindow = AtWork
main.main()
"""
FROM_THE_SYSTEM = """
from PySide6.QtGui import QFileOpenEvent
from elbench_desktop.ui.application import Application

app = Application()
app.sendEvent(app, QFileOpenEvent("early.yaml"))
app.hand_files_to(print)
app.sendEvent(app, QFileOpenEvent("late.yaml"))
"""


@pytest.fixture
def file(tmp_path, server):
    fields = experiment(write_bank(tmp_path, 40), server.model(), max_concurrency=1)
    return write_experiment(tmp_path, fields).rename(tmp_path / "八 年级.yaml")


@pytest.mark.qt_log_ignore("does not support raise", extend=True)
def test_a_second_launch_hands_over_its_file_which_waits_for_an_open_dialog(user, home, file):
    first = SingleWindow(home)
    assert not first.handed_over(None)
    first.listen(user.window, user.window.take_over)
    user.click("Compare models")
    user.control("Next")
    with subprocess.Popen([*APP, file.name], cwd=file.parent) as second:
        try:
            user.until(lambda: second.poll() is not None)
        finally:
            second.kill()
    assert second.returncode == 0
    user.click("Cancel")
    user.until(lambda: user.window.preferences.recent_files() == [file])
    first.release()
    if sys.platform != "win32":
        [folder] = home.glob(".window-*")
        assert folder.stat().st_mode & 0o077 == 0


def test_a_window_that_hangs_keeps_no_other_from_opening(home, monkeypatch):
    monkeypatch.setattr("elbench_desktop.ui.single_window._PATIENCE_SECONDS", 0)
    first = SingleWindow(home)
    assert not first.handed_over(None)
    assert not SingleWindow(home).handed_over(None)
    assert [path.name for path in home.glob(".window-*/*")] == ["lock"]
    first.release()


def test_after_a_kill_the_run_and_the_draft_are_offered(launch, home, file, server):
    server.delay = 0.5
    with subprocess.Popen([sys.executable, "-c", AT_WORK, file]) as app:
        deadline = time.monotonic() + 60
        while len(list(home.glob("drafts/*.json"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        app.kill()
    [stale] = home.glob(".window-*/lock")
    again = SingleWindow(home)
    assert not again.handed_over(None)
    assert stale.read_text().split()[0] == str(os.getpid())
    again.release()

    server.delay = 0
    user = launch()
    user.sees("Typed before the crash")
    user.click("Continue the run")
    assert len(user.results(RunState.FINISHED).outcomes) == 40
    user.until(lambda: "did not finish" not in user.text())
    user.click("Open the draft")
    user.until(lambda: user.bench.editor.draft.get("name") == "Typed before the crash")


def test_files_that_macos_sends_are_taken_even_before_the_window_is_there():
    taken = subprocess.check_output([sys.executable, "-c", FROM_THE_SYSTEM], text=True)
    assert taken.split() == ["early.yaml", "late.yaml"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_with_no_screen_it_says_so(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    ended = subprocess.run(APP, capture_output=True, text=True, timeout=60, check=False)
    assert ended.returncode == 1
    assert ended.stderr.startswith("ELBench Desktop found no screen")
