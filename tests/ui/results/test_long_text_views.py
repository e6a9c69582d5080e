import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit

from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.report.charts.palette import gap_colour
from elbench_desktop.ui.results.tiles import NOT_NEEDED, SKIPPED
from tests.support.results import haystack_items, make_part, make_results

LEFT = Qt.MouseButton.LeftButton
TOO_LONG = Grade(status=Status.TOO_LONG, details={"skipped": True})
MIDDLE_LOST = [1, 1, 1, 1, 0, 1, 1, 0, 1]  # by length, then depth


def long_results(marks, searched=False, items=None, **settings):
    items = items or haystack_items()
    fields = {"suite": "haystack", "tokens_per_page": 500, "searched": searched}
    parts = [make_part(id, **fields) for id in dict.fromkeys(item.part for item in items)]
    return make_results(marks, items=items, parts=parts, **settings)


@pytest.fixture
def choose(settle):
    def pick(box, key):
        assert box.findData(key) >= 0
        box.setCurrentIndex(box.findData(key))
        box.activated.emit(box.currentIndex())
        settle()

    return pick


def listed(tabs):
    return tabs.answers.table.model().rows.attempts


def test_models_fill_in_side_by_side_and_a_click_finds_the_right_one(tabs, settle, chosen, qtbot):
    settle(long_results({"a": [1] * 9, "b": [None] * 9}, state=RunState.RUNNING))
    left, right = tabs.heatmap.wall.views
    qtbot.mouseClick(left.viewport(), LEFT, pos=left.cell_centre((0, 0)))
    settle(long_results({"a": [1] * 9, "b": MIDDLE_LOST}, state=RunState.RUNNING))
    assert left.mapTo(tabs, QPoint()).y() == right.mapTo(tabs, QPoint()).y()
    assert [right.board.tiles[row, 2].text for row in range(3)] == ["100", "0", "100"]
    assert left.current == (0, 0)
    qtbot.mouseClick(right.viewport(), LEFT, pos=right.cell_centre((1, 2)))
    assert chosen[-1] == Attempt(7, "b", 1)
    assert left.current is None
    assert tabs.heatmap.cell_name.text() == "b · 50% · 16,000 (32 pages)"


def test_any_two_models_can_be_subtracted(tabs, settle, choose, qtbot):
    marks = {"a": [1] * 9, "b": MIDDLE_LOST, "c": [1] * 6 + [TOO_LONG] * 3}
    settle(long_results(marks), tabs.heatmap)
    choose(tabs.heatmap.chooser, "difference:haystack")
    (view,) = tabs.heatmap.wall.views
    assert [view.board.tiles[1, column].text for column in range(3)] == ["0", "+100", "+100"]
    choose(tabs.heatmap.first, "b")
    choose(tabs.heatmap.second, "c")
    assert [view.board.tiles[1, column].text for column in range(3)] == ["0", "-100", SKIPPED]
    corner = view.cell_centre((1, 1)) + QPoint(-30, -9)
    assert view.viewport().grab().toImage().pixelColor(corner).name() == gap_colour(-100)
    qtbot.mouseClick(view.viewport(), LEFT, pos=view.cell_centre((1, 1)))
    tabs.heatmap.all_answers.click()
    settle()
    assert listed(tabs) == [Attempt(4, "b", 1), Attempt(4, "c", 1)]


def test_skipped_and_unneeded_cells_say_what_they_are(tabs, settle, qtbot):
    settle(long_results({"a": [1] * 3 + [None] * 3 + [TOO_LONG] * 3}, searched=True), tabs.heatmap)
    view = tabs.heatmap.view
    assert [view.board.tiles[0, n].text for n in range(3)] == ["100", NOT_NEEDED, SKIPPED]
    assert [words for _, words in tabs.heatmap.legend.keys] == ["skipped: too long", "not needed"]
    qtbot.mouseMove(view.viewport(), view.cell_centre((0, 2)))
    assert "too long for this model" in tabs.heatmap.cell_details.text()


def test_the_picture_holds_the_models_that_are_scrolled_away(tabs, settle, until, tmp_path):
    items = haystack_items(depths=[n / 10 for n in range(11)])
    settle(long_results({name: [1] * 33 for name in "abcdefg"}, items=items), tabs.heatmap)
    wall = tabs.heatmap.wall
    until(lambda: wall.verticalScrollBar().maximum())
    assert not any(view.verticalScrollBar().maximum() for view in wall.views)
    tabs.png_button.click()
    (dialog,) = until(lambda: [d for d in tabs.findChildren(QFileDialog) if d.isVisible()])
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "all.png"))
    dialog.accept()
    until((tmp_path / "all.png").exists)
    assert QImage(str(tmp_path / "all.png")).height() > 2 * wall.sheet.height()


def test_the_verdict_leads_with_pages_and_a_click_lists_the_answers(tabs, settle, qtbot):
    items = haystack_items((1000, 4000, 16000, 64000), [n / 10 for n in range(11)])
    settle(long_results({"a": [1] * 44, "b": [1] * 22 + [0] * 22}, items=items))
    assert "at least 128 pages" in tabs.verdict.headline.text()
    table = tabs.verdict.readings
    assert table.item(1, 1).text().startswith("about 8 pages")
    assert "4,000 tokens" in table.item(1, 1).text()
    assert table.parent() in tabs.verdict.picture_parts()
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.item(1, 1)).center())
    settle()
    assert listed(tabs) == [Attempt(n, "b", 1) for n in range(44)]


@pytest.mark.parametrize(
    ("chart", "positions"),
    [("lengths:two", range(9, 18)), ("by-depth:one", range(9)), ("tasks", range(27))],
)
def test_a_chart_leads_to_the_answers_it_draws(tabs, settle, choose, qtbot, chart, positions):
    items = [item for part in ("one", "two", "three") for item in haystack_items(part=part)]
    settle(long_results({"a": MIDDLE_LOST * 3}, items=items), tabs.charts)
    choose(tabs.charts.chooser, chart)
    qtbot.mouseClick(tabs.charts.picture, LEFT, pos=QPoint(5, 5))
    settle()
    assert [attempt.position for attempt in listed(tabs)] == list(positions)


def test_pyqtgraph_makes_no_qt_object_on_its_worker_thread():
    code = """
import asyncio, sys, shiboken6
from PySide6.QtCore import QObject
from elbench_desktop.ui.results import plotting
def qt_modules(): return {name for name in sys.modules if name.startswith("PySide6.Qt")}
asyncio.run(plotting._build_qt_classes())
built = qt_modules()
asyncio.run(plotting.load_pyqtgraph())
objects = [each for each in shiboken6.getAllValidWrappers() if isinstance(each, QObject)]
print("pyqtgraph" in sys.modules, qt_modules() - built, objects)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True set() []\n"
