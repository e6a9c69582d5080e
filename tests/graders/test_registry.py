import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.limits import REPLY_BYTES
from elbench_desktop.core.marks import Status
from tests.graders.test_ifeval import CASES
from tests.support.marking import Judges, mark, question

CHOICE = question("choice", "B", options=["tin", "lead", "zinc"])
ALL_INSTRUCTIONS = question(
    "ifeval", instructions=list(CASES), kwargs=[case[0] for case in CASES.values()]
)
BY_KEY = [
    CHOICE,
    question("multi_choice", "AB", options=["tin", "lead", "zinc"]),
    question("math", "12"),
    question("short_text", "red, green and blue"),
]
VAGUE = "The heavy grey one, surely."
PIECES = [
    *("\\boxed{", "{", "}", "<think>", "</think>", "<answer>", "</answer>", "answer: ", "答案"),
    *("A ", "(B)", "1", "1,", "$", "\\(", "*", "[", "<", "\n", " ", ".", "a.", " or ", "/0", "="),
]


def reading(answer, quote="heavy grey one"):
    return Judges([json.dumps({"quote": quote, "answer": answer})])


def test_no_answer_scores_zero_without_a_judge():
    grade = mark(CHOICE, VAGUE)
    assert (grade.status, grade.score, grade.read_as, grade.judges) == (Status.GRADED, 0, "", ())


@pytest.mark.parametrize(("answer", "score"), [("B", 1), ("A", 0), ("", 0)])
def test_a_judge_reads_out_what_the_rule_cannot_find(answer, score):
    grade = mark(CHOICE, VAGUE, reading(answer))
    assert (grade.score, grade.read_as, grade.judges) == (score, answer, ("judge0",))
    assert grade.details == {"read_by_judge": True}


def test_the_judge_never_sees_the_key():
    judges = reading("144", "a gross")
    assert mark(question("math", "144"), "It comes to a gross.", judges).score == 1
    assert "144" not in str(judges.requests)


def test_an_answer_of_the_judges_own_earns_nothing():
    assert mark(CHOICE, "No idea.", reading("B")).score == 0


def test_a_failed_read_out_is_no_mark():
    assert mark(CHOICE, VAGUE, Judges(["Sorry."])).status is Status.UNGRADED


def test_no_judge_is_asked_when_the_rule_finds_an_answer():
    judges = reading("B")
    assert (mark(CHOICE, "Answer: A", judges).score, judges.requests) == (0, [])


def test_an_unknown_kind_is_no_mark():
    assert mark(question("riddle"), "B").status is Status.UNGRADED


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_any_reply_gets_a_grade(graders, reply):
    for item in (*BY_KEY, ALL_INSTRUCTIONS):
        grade = mark(item, reply, graders=graders)
        assert grade.score in ((0, 0.5, 1) if grade.status is Status.GRADED else (None,))


@pytest.mark.parametrize("piece", PIECES)
def test_a_reply_stuck_in_a_loop_is_marked(piece, graders):
    for item in (*BY_KEY, ALL_INSTRUCTIONS):
        assert not mark(item, "Well " + piece * 50_000, graders=graders).passed


@pytest.mark.parametrize("piece", ['{"', '{"a":', '{"a":[', '{"a":1}', '{"a":1' + "1" * 5000])
def test_a_judge_stuck_in_a_loop_gives_no_mark(piece):
    looping = Judges([piece * (90_000 // len(piece))])
    assert mark(CHOICE, VAGUE, looping).status is Status.UNGRADED


def test_the_answer_at_the_end_of_the_longest_reply_is_found():
    assert mark(CHOICE, "Hm. " * (REPLY_BYTES // 4) + "The answer is B.").score == 1
