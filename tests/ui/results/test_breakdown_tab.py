from elbench_desktop.core.runs import Attempt
from tests.support.results import make_items, make_part, make_results


def test_own_scores_lead_to_answers_and_published_ones_do_not(tabs, settle):
    part = make_part("aime", suite="elbench", source_file="aime25.jsonl")
    tab = tabs.breakdown
    settle(make_results({"a": [1, 0]}, items=make_items(2, "aime"), parts=[part]), tab)
    tab.chooser.setCurrentIndex(tab.chooser.findData("published:general"))
    tab.chooser.activated.emit(tab.chooser.currentIndex())
    settle()
    assert "never ranked" in tab.notes.text()
    assert "published" in tab.table.item(10, 0).text()
    tab.table.cellClicked.emit(10, 1)
    assert tabs.tabs.currentWidget() is tab
    tab.table.cellClicked.emit(0, 1)
    settle()
    assert tabs.answers.table.model().rows.attempts == [Attempt(n, "a", 1) for n in (0, 1)]
