import pytest
from PySide6.QtCore import Qt

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.ui.results.answer_rows import Column
from tests.support.results import make_items, make_results, random_results


def column(tabs, which):
    model = tabs.answers.table.model()
    return [model.index(row, which).data() for row in range(model.rowCount())]


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


@pytest.mark.parametrize(
    ("mark", "listed"),
    [("Right", ["✓ Right", "✓ 80 of 100"]), ("Wrong", ["✗ Wrong"]), ("Unmarked", ["cut off"])],
)
def test_filters_by_model_and_mark(tabs, settle, mark, listed):
    settle(make_results({"a": [1, 0, Status.CUT_OFF, 0.8], "b": [1, 0, 0, 1]}), tabs.answers)
    choose(tabs.answers.models, "a")
    choose(tabs.answers.marks, mark)
    settle()
    assert column(tabs, Column.MARK) == listed
    tabs.answers.show_all.click()
    settle()
    assert tabs.answers.count.text() == "8 answers"


def test_search_needs_every_word_and_explains_an_empty_table(tabs, settle, qtbot):
    settle(make_results({"first": [1] * 8, "second": [1] * 8}), tabs.answers)
    qtbot.keyClicks(tabs.answers.search, "BIOL second")
    settle()
    assert column(tabs, Column.QUESTION) == ["What is 1 + 1?", "What is 5 + 5?"]
    qtbot.keyClicks(tabs.answers.search, "zz")
    settle()
    assert tabs.answers.hint.isVisible()
    assert "No answer matches" in tabs.answers.hint.text()


@pytest.mark.parametrize("which", Column)
def test_every_column_sorts_both_ways(tabs, settle, which):
    settle(make_results({"b": [1, 1, 1], "a": [1, 1, 1]}), tabs.answers)
    for order in Qt.SortOrder:
        tabs.answers.table.horizontalHeader().setSortIndicator(which, order)
        settle()
        texts = column(tabs, which)
        assert texts == sorted(texts, reverse=order == Qt.SortOrder.DescendingOrder)


def test_unmarked_answers_sort_apart_from_wrong_ones(tabs, settle):
    settle(make_results({"a": [0, Status.FAILED, 1, 0]}), tabs.answers)
    tabs.answers.table.horizontalHeader().setSortIndicator(Column.MARK, Qt.SortOrder.AscendingOrder)
    settle()
    assert column(tabs, Column.MARK) == ["no reply", "✗ Wrong", "✗ Wrong", "✓ Right"]


def test_a_live_update_keeps_the_selection_and_the_place(tabs, settle, chosen):
    settle(make_results({"a": [1] * 200, "b": [None] * 200}, state=RunState.RUNNING), tabs.answers)
    table = tabs.answers.table
    table.selectRow(105)
    table.verticalScrollBar().setValue(100)
    settle(make_results({"a": [1] * 200, "b": [0] * 200}, state=RunState.RUNNING))
    attempts = table.model().rows.attempts
    assert attempts[table.rowAt(0)] == Attempt(100, "a", 1)
    assert [attempts[i.row()] for i in table.selectionModel().selectedRows()] == chosen
    assert chosen == [Attempt(105, "a", 1)]


def test_filtering_the_chosen_answer_away_chooses_no_other(tabs, settle, chosen):
    settle(make_results({"a": [1, 1, 0]}), tabs.answers)
    tabs.answers.table.selectRow(2)
    choose(tabs.answers.marks, "Right")
    settle()
    assert not tabs.answers.table.selectionModel().hasSelection()
    assert chosen == [Attempt(2, "a", 1)]


def test_the_last_of_thirty_thousand_answers_is_a_key_away(tabs, settle, chosen, qtbot):
    settle(random_results({"a": 0.5, "b": 0.6, "c": 0.7}, 10_000), tabs.answers)
    tabs.answers.table.selectRow(0)
    qtbot.keyClick(tabs.answers.table, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    assert chosen[-1] == Attempt(9_999, "c", 1)


def test_markup_in_a_tooltip_stays_text(tabs, settle):
    settle(make_results({"a": [1]}, items=make_items(1, prompt="<b>bold</b>")), tabs.answers)
    index = tabs.answers.table.model().index(0, Column.QUESTION)
    assert "&lt;b&gt;bold" in index.data(Qt.ItemDataRole.ToolTipRole)
