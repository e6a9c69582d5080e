import pytest

from tests.support.marking import mark, question


@pytest.mark.parametrize(
    ("accepted", "reply", "score"),
    [
        (["Paris"], "The capital is **paris**.", 1),
        (["Zürich"], "Zurich", 1),
        (["the nucleus", "cell nucleus"], "Nucleus", 1),
        (["chloroplast"], "It happens in the chloroplasts.", 1),
        (["John Kennedy"], "John F. Kennedy", 1),
        (["4 July 1776"], "It was on July 4th, 1776.", 1),
        (["red, green and blue"], "Blue, red, green", 1),
        (["3"], "There are three of them.", 1),
        (["7"], "7.0", 1),
        (["光合作用"], "这个过程叫做光合作用。", 1),
        (["?"], "?", 1),
        (["Paris"], "The answer is Lyon. No, sorry. The answer is Paris.", 1),
        (["Paris"], "Paris is large. Answer: Lyon", 0),
        (["Paris"], "It is not Paris.", 0),
        (["Paris"], "Paris or Lyon", 0),
        (["Paris"], "<think>Paris</think>Lyon", 0),
        (["北京"], "不是北京。", 0),
        (["art"], "The heart", 0),
        (["8"], "48", 0),
        (["-6"], "6", 0),
        (["6"], "It falls to -6 at night.", 0),
        (["2.5"], "25", 0),
        (["3/4"], "4/3", 0),
        (["1"], "It is 1/2 of the cake.", 0),
        (["CO"], "CO2", 0),
        (["C"], "C++", 0),
        (["vitamin A"], "vitamin C", 0),
        (["vitamin A"], "Vitamin A helps us see.", 1),
        (["sodium carbonate"], "sodium hydrogen carbonate", 0),
        (["dog bites man"], "man bites dog", 0),
    ],
)
def test_marks(accepted, reply, score):
    assert mark(question("short_text", accepted[0], accepted=accepted), reply).score == score


def test_an_echo_of_the_question_is_not_an_answer():
    item = question("short_text", "Mars", "Which is smaller, Mars or Venus?")
    assert mark(item, "Venus is smaller than Mars.").score == 0
    assert mark(item, "Mars is smaller than Venus.").score == 1


def test_shows_the_sentence_that_was_read():
    grade = mark(question("short_text", "Paris"), "Let me think. It is Paris. Any more?")
    assert grade.read_as == "It is Paris."
