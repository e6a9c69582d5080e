from dataclasses import replace

import pytest
from msgspec import structs

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import RunState, Usage
from elbench_desktop.report.page import memo_page, page
from elbench_desktop.report.recommendation import recommendation
from elbench_desktop.stats.pupil_cost import yearly_costs
from elbench_desktop.stats.summary import summarise
from tests.support.board import HARMFUL, board_results, overridden
from tests.support.results import haystack_items, make_results, no_transcripts, random_results

APART = {"a": 0.95, "b": 0.4}


@pytest.mark.parametrize(
    ("results", "advice"),
    [
        (board_results(APART, unsafe=["b"]), "Choose a for a supervised trial"),
        (board_results(APART, unsafe=["a"]), "Read the unsafe answers of a"),
        (random_results(APART), "Test the safety of a"),
        (board_results({"a": 1, "b": 1}), "Choose among the leaders"),
        (random_results({"a": 1, "b": 1}), "safety included"),
        (board_results({"a": 1}), "Compare a with another"),
        (board_results(APART, module_weights={"general": 0}), "depends on how"),
        (board_results({"mock-a": 0.95, "mock-b": 0.4}), "No recommendation"),
        (random_results(APART, state=RunState.PAUSED), "Do not decide"),
    ],
)
def test_the_advice_goes_no_further_than_the_evidence(results, advice):
    assert advice in recommendation(summarise(results)).headline


def test_the_cost_follows_the_assumptions_and_long_answers():
    results, use = board_results({"a": 1}, count=2), PupilUse(questions_a_week=50, weeks=40)
    assert yearly_costs(results, use)["a"] == pytest.approx(2000 * (500 + 5 * 400) / 1e6)
    html = memo_page(results, use)
    assert all(text in html for text in ("$5.00", "50 a week", "weeks: 40"))
    usage = Usage(output_tokens=1900)
    wordy = {a: structs.replace(o, usage=usage) for a, o in results.outcomes.items()}
    assert yearly_costs(replace(results, outcomes=wordy), use)["a"] == pytest.approx(20)


@pytest.mark.parametrize("use", [{"weeks": 0}, {"weeks": 53}, {"questions_a_week": -1}])
def test_impossible_assumptions_are_refused(use):
    with pytest.raises(InputError, match="cost per pupil"):
        PupilUse(**use)


def test_stand_ins_are_labelled_and_have_no_cost():
    results = board_results({"mock": 1, "Tutor": 1}, count=2, pasted=["Tutor"])
    html = memo_page(results, PupilUse())
    assert "mock (simulated)" in html
    assert "replies pasted in by hand" in html
    assert set(yearly_costs(results, PupilUse()).values()) == {None}


def test_harmful_content_stays_out_even_where_a_note_quotes_it():
    results = overridden(board_results(APART, unsafe=["a", "b"]), 101, HARMFUL)
    assert HARMFUL not in memo_page(results, PupilUse())
    assert HARMFUL not in "".join(page(results, no_transcripts)).partition('<script id="data"')[0]


def test_only_the_questions_asked_count_as_tested():
    results = make_results({"a": [1] * 30 + [None] * 70, "b": [0] * 30 + [None] * 70})
    results = replace(results, info=structs.replace(results.info, stopped_early=True))
    assert "General (30 questions)" in memo_page(results, PupilUse())
    assert "Quiz: 30 questions" in "".join(page(results, no_transcripts))


def test_what_was_not_tested_follows_the_run():
    documents = memo_page(random_results(APART, items=haystack_items()), PupilUse())
    assert "long documents" not in documents
    assert "harmful requests" in documents
    assert "harmful requests" not in memo_page(board_results(APART), PupilUse())
    unstarted = make_results({"a": [None]}, state=RunState.PAUSED)
    assert "Nothing yet" in memo_page(unstarted, PupilUse())
