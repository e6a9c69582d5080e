import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from elbench_desktop.app import api
from elbench_desktop.core.marks import Status
from elbench_desktop.core.reviews import OwnMark, Review
from elbench_desktop.core.runs import Attempt
from elbench_desktop.ui.results.side_by_side import SideBySide
from tests.support.results import make_results
from tests.support.running import experiment, number_of, write_bank
from tests.ui.results.test_answers import choose

REPLIES = ("Photosynthesis, ÉCOLE", "植物的光合作用", "50% of a_b", 'It\'s "so" \\ --')


def listed(tabs):
    return [attempt[:2] for attempt in tabs.answers.table.model().rows.attempts]


@pytest.fixture
def stored(tmp_path, serve):
    server = serve(lambda received: f"{REPLIES[number_of(received)]}\nAnswer: A")
    model = server.model()
    return api.results(api.run(experiment(write_bank(tmp_path, 4), model)).id)


def test_replies_are_searched_as_plain_text_in_any_case(stored, tabs, settle):
    settle(stored, tabs.answers)
    wanted = {"PHOTO école": [0], "光合": [1], "%": [2], "_": [2], "'": [3], '"SO" \\': [3]}
    for words, numbers in (wanted | {"5%f": [], "QUESTION 光": [1], "tested": []}).items():
        tabs.answers.search.setText(words)
        settle()
        found = [stored.plan.items[position].sample_id for position, _ in listed(tabs)]
        assert found == [f"q{n}" for n in numbers], words


def test_models_disagree_only_where_one_is_right_and_another_wrong(tabs, settle):
    marks = {"a": [1, 1, 1, 1, 1, 0], "b": [1, 1, 0, 0, Status.CUT_OFF, Status.CUT_OFF]}
    settle(make_results(marks, trials=2), tabs.answers)
    choose(tabs.answers.marks, "Models disagree")
    settle()
    assert set(listed(tabs)) == {(1, "a"), (1, "b")}


def test_judge_and_teacher_disagree(tabs, settle):
    results = make_results({"a": [1, 1, 0]})
    hers = OwnMark(score=0, passed=False)
    reviews = {Attempt(n, "a", 1): Review(original=hers.grade, blind=hers) for n in (1, 2)}
    settle(results.reviewed(reviews), tabs.answers)
    choose(tabs.answers.marks, "Judge and teacher disagree")
    settle()
    assert listed(tabs) == [(1, "a")]


def test_side_by_side_shows_every_model_for_the_listed_questions(demo, tabs, settle, until):
    settle(demo, tabs.answers)
    choose(tabs.answers.marks, "Wrong")
    settle()
    table = tabs.answers.table
    row = next(n for n, (at, _) in enumerate(listed(tabs)) if demo.plan.items[at].reference)
    table.selectRow(row)
    tabs.activateWindow()
    table.setFocus()
    until(table.hasFocus)
    QTimer.singleShot(0, lambda: QTest.keyClick(table, Qt.Key_Return))
    dialog = until(lambda: tabs.findChild(SideBySide))
    text = until(dialog.reader.toPlainText)
    assert dialog.place.text() == f"{row + 1} of {len(listed(tabs))}"
    assert f"Question {table.chosen.position + 1} ·" in text
    assert all(words in text for words in ("Key:", "✗", table.chosen.model_id))
    dialog.reject()
    until(lambda: not tabs.findChild(SideBySide))
