import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtTest import QTest

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.report.charts.palette import score_colour
from elbench_desktop.ui.results.heatmap_layout import fitted, lay_out
from elbench_desktop.ui.results.tiles import UNMARKED, WAITING, Axis
from tests.support.results import haystack_items, make_items, make_results, random_results

LEFT = Qt.MouseButton.LeftButton


def running(marks, **settings):
    return make_results(marks, state=RunState.RUNNING, **settings)


def colour_of(view, place):
    corner = view.cell_centre(place) + QPoint(-15, -9)
    return view.viewport().grab().toImage().pixelColor(corner).name()


def test_a_run_opens_on_the_heatmap_which_fills_in(tabs, settle):
    settle(running({"a": [1, 0, Status.CUT_OFF, None]}))
    view = tabs.heatmap.view
    assert tabs.tabs.currentWidget() is tabs.heatmap
    assert [view.board.tiles[0, n].text for n in range(4)] == ["100", "0", UNMARKED, WAITING]
    assert [colour_of(view, (0, n)) for n in (0, 1)] == [score_colour(100), score_colour(0)]
    settle(running({"a": [1, 0, Status.CUT_OFF, 1]}))
    assert colour_of(view, (0, 3)) == score_colour(100)


def test_a_click_shows_the_first_answer_and_the_button_lists_them_all(tabs, settle, chosen):
    settle(running({"a": [1] * 12, "b": [0] * 8 + [None] * 4}))
    view = tabs.heatmap.view
    in_window = view.viewport().mapTo(tabs, view.cell_centre((1, 2)))
    QTest.mouseClick(tabs.windowHandle(), LEFT, pos=in_window)
    assert chosen == [Attempt(2, "b", 1)]
    assert tabs.heatmap.cell_name.text() == "b · Geography"
    assert "2 marked" in tabs.heatmap.cell_details.text()
    tabs.heatmap.all_answers.click()
    settle()
    assert tabs.answers.count.text() == "2 of 20 answers: b · Geography"
    settle(running({"a": [1] * 12, "b": [0] * 12}))
    assert [a.position for a in tabs.answers.table.model().rows.attempts] == [2, 6, 10]


def test_a_waiting_cell_opens_nothing(tabs, settle, chosen, qtbot):
    settle(running({"a": [1, None]}))
    view = tabs.heatmap.view
    qtbot.mouseDClick(view.viewport(), LEFT, pos=view.cell_centre((0, 1)))
    assert not chosen
    assert tabs.tabs.currentWidget() is tabs.heatmap


def test_hovering_describes_a_cell(tabs, settle, qtbot):
    settle(running({"a": [1, Status.CUT_OFF]}))
    view = tabs.heatmap.view
    qtbot.mouseMove(view.viewport(), view.cell_centre((0, 1)))
    assert "1 cut off" in tabs.heatmap.cell_details.text()


def test_sixty_topics_scroll_by_keyboard(tabs, settle, chosen, qtbot):
    items = make_items(60, topics=[f"高等数学 {n:02}" for n in range(60)])
    models = {f"model-{n:02}": 0.5 for n in range(12)}
    settle(random_results(models, items=items), tabs.heatmap)
    view = tabs.heatmap.view
    for key in (Qt.Key.Key_Down, Qt.Key.Key_End, Qt.Key.Key_Left, Qt.Key.Key_Down):
        qtbot.keyClick(view, key)
    assert chosen[-1] == Attempt(59, "model-10", 1)
    assert view.viewport().rect().contains(view.cell_centre(view.current))
    qtbot.mouseClick(view.viewport(), LEFT, pos=view.cell_centre((57, 9)))
    assert chosen[-1] == Attempt(57, "model-09", 1)
    qtbot.keyClick(view, Qt.Key.Key_Return)
    settle()
    assert tabs.answers.table.model().rows.attempts == [chosen[-1]]


def test_the_chosen_haystack_stays_through_updates(tabs, settle):
    results = running({"a": [1] * 9, "b": [0] * 9}, items=haystack_items())
    settle(results)
    tabs.heatmap.chooser.setCurrentIndex(3)
    tabs.heatmap.chooser.activated.emit(3)
    settle(running({"a": [1] * 9, "b": [0] * 9}, items=haystack_items()))
    board = tabs.heatmap.view.board
    assert board.across.labels == ("1,000", "4,000", "16,000")
    assert {tile.text for tile in board.tiles.values()} == {"0"}


@pytest.fixture
def metrics(qapp):
    return QFontMetrics(QFont())


@given(
    label=st.text("ab W-/数学\n", max_size=120), width=st.integers(30, 200), most=st.integers(1, 3)
)
def test_labels_fit_their_room(metrics, label, width, most):
    lines = fitted(label, width, most, metrics).split("\n")
    assert len(lines) <= most
    assert max(map(metrics.horizontalAdvance, lines)) <= width + 1


@given(rows=st.integers(1, 60), columns=st.integers(1, 12), length=st.integers(1, 80))
def test_cells_stay_in_the_view_with_room_for_a_score(metrics, rows, columns, length):
    down, across = (Axis("Title", ("W" * length,) * count) for count in (rows, columns))
    layout = lay_out(down, across, QSize(660, 340), metrics)
    assert layout.area.right() < 660
    assert layout.area.bottom() < 340
    assert layout.cell.width() > metrics.horizontalAdvance("100")


@pytest.mark.parametrize(("rows", "columns"), [(14, 3), (3, 5), (5, 1)])
def test_a_small_grid_fills_the_view(metrics, rows, columns):
    down, across = (Axis("Title", ("Biology",) * count) for count in (rows, columns))
    area = lay_out(down, across, QSize(900, 400), metrics).area
    assert area.right() > 870
    assert area.bottom() > 370
