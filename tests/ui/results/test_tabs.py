import dataclasses
import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.ui.results.latest import Latest
from tests.support.results import make_items, make_part, make_results, random_results


def visible_words(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_without_results_there_is_a_hint_and_no_button(tabs, settle):
    settle(make_results({"a": [1]}))
    tabs.show_results(None)
    assert "Run an experiment" in visible_words(tabs)
    assert not tabs.export_button.isVisible()


def test_a_finished_run_opens_on_its_verdict_and_other_tabs_wait(tabs, settle):
    settle(random_results({"strong": 0.95, "weak": 0.2}, notes=["Only a sample was asked."]))
    assert "strong" in tabs.verdict.headline.text()
    assert "Only a sample was asked." in tabs.verdict.notes.text()
    assert "could be anywhere from" in tabs.verdict.table.item(0, 1).toolTip()
    assert "40 marked" in tabs.verdict.table.item(0, 1).text()
    assert tabs.heatmap.view is None
    assert tabs.answers.table.model().rowCount() == 0


def test_a_withheld_score_shows_its_range_and_cause(tabs, settle):
    settle(make_results({"mock.default": [1] * 5 + [Status.CUT_OFF] * 5}))
    name, overall = (tabs.verdict.table.item(0, column).text() for column in (0, 1))
    assert "simulated" in name
    assert "Simulated" in tabs.simulated.text()
    assert overall.startswith("no score")
    assert "50 to 100" in overall
    assert "No mark for 5 of 10" in overall


def test_a_click_on_a_score_lists_its_answers(tabs, settle, chosen, qtbot):
    items = make_items(2, "sums") + make_items(3, "care")
    parts = [make_part("sums", "general"), make_part("care", "safety")]
    settle(make_results({"a": [1] * 5, "b": [0] * 5}, items=items, parts=parts))
    table = tabs.verdict.table
    where = table.visualItemRect(table.item(1, 3)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=where)
    settle()
    assert tabs.answers.table.model().rows.attempts == [Attempt(n, "b", 1) for n in (2, 3, 4)]
    assert chosen == [Attempt(2, "b", 1)]


def test_another_run_never_shows_the_last_ones_work(tabs, settle):
    tabs.show_results(make_results({"old": [1]}, state=RunState.RUNNING))
    new = make_results({"new": [0]}, state=RunState.RUNNING)
    settle(dataclasses.replace(new, info=replace(new.info, id="run-2")))
    assert tabs.heatmap.view.board.down.labels == ("new",)


@pytest.mark.parametrize(("dropped", "expected"), [(False, ["first", "last"]), (True, ["last"])])
def test_only_the_latest_request_waits_its_turn(tabs, until, dropped, expected):
    work, shown, started, release = Latest(tabs), [], threading.Event(), threading.Event()
    work.request(lambda: (started.set(), release.wait(10), "first")[-1], shown.append)
    until(started.is_set)
    work.request(lambda: "skipped", shown.append)
    if dropped:
        work.drop()
    work.request(lambda: "last", shown.append)
    release.set()
    until(lambda: not work.busy)
    assert shown == expected


def test_every_chart_is_drawn_and_leads_to_answers(tabs, settle, qtbot):
    settle(random_results({"a": 0.9, "b": 0.4}), tabs.charts)
    box, pictures = tabs.charts.chooser, set()
    for index in range(box.count()):
        box.setCurrentIndex(index)
        box.activated.emit(index)
        settle()
        pictures.add(bytes(tabs.charts.picture.pixmap().toImage().constBits()))
    assert len(pictures) == box.count() > 1
    corner = tabs.charts.picture.rect().topRight()
    qtbot.mouseClick(tabs.charts.picture, Qt.MouseButton.LeftButton, pos=corner)
    settle()
    assert tabs.answers.table.model().rowCount() == 80


def test_the_button_saves_a_picture(tabs, settle, demo, until, tmp_path):
    said = []
    tabs.exported.connect(said.append)
    settle(demo, tabs.heatmap)
    tabs.png_button.click()
    (dialog,) = until(lambda: [d for d in tabs.findChildren(QFileDialog) if d.isVisible()])
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "chart.png"))
    dialog.accept()
    until(lambda: said and "chart.png" in said[-1])
    assert QImage(str(tmp_path / "chart.png")).width() > 500


def test_a_doubtful_key_leads_to_every_answer_to_its_question(tabs, settle):
    settle(make_results({"a": [1, 0, 1], "b": [1, 0, 0]}), tabs.verdict)
    assert tabs.verdict.doubts.rowCount() == 1
    tabs.verdict.doubts.cellClicked.emit(0, 0)
    settle()
    assert tabs.answers.table.model().rows.attempts == [Attempt(1, model, 1) for model in "ab"]
