import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.items import Item, Step
from elbench_desktop.core.marks import Status, Transcript, Turn
from elbench_desktop.graders.needle import grade_needle


def grade(reply, key="42", **params):
    item = Item(
        sample_id="cell",
        part="haystack",
        prompt="What is the number?",
        solver=Step("haystack"),
        grader=Step("needle", params),
        reference=key,
    )
    return asyncio.run(grade_needle(item, Transcript((Turn("tested", reply),)), None))


@pytest.mark.parametrize(
    "reply",
    [
        "42",
        "42.",
        "42.0",
        "**42**",
        "- 42",
        "1. The number is `42`.",
        r"$\boxed{42}$",
        "<think>17, or 99?</think>It is 42.",
        "17 perhaps</think>42",
        "Zyronix-3 has 42.",
        "R2D2 has 42, as paragraph 12 says.",
        "It is 42, not 17.",
        "It isn't 17; it is 42.",
        "If I'm not mistaken it's 42",
        "编号是４２。",
        "不是17，而是42。",
        "第3段说编号是42",
    ],
)
def test_right(reply):
    result = grade(reply)
    assert (result.score, result.passed, result.read_as[:2]) == (1, True, "42")


@pytest.mark.parametrize(
    "reply",
    [
        "1420",
        "42.75",
        "0.42",
        "-42",
        "42,000",
        "43",
        "not 42",
        "It is not **42**.",
        "It can't be 42",
        "42 is not the number.",
        "The text does not mention 42.",
        "7, 42, 315",
        "- 7\n- 42\n- 315",
        "1. 17\n2. 42",
        "42 or 17",
        "40-42",
        "Zyronix-42",
        "<think>42</think>I cannot tell.",
        "<think>it is 42",
        "不是42",
        "42或者17",
        "I do not know.",
    ],
)
def test_wrong(reply):
    result = grade(reply)
    assert (result.status, result.score, result.passed) == (Status.GRADED, 0, False)


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("483,920", 1),
        ("483 920", 1),
        ("The 6-digit number, issued in 1987, is 483920.", 1),
        ("483920. Yes, 483920.", 1),
        ("483921", 0),
        ("It may be 483920. It may also be 771204.", 0),
        ("483920 or 12", 0),
        ("12\n483920\n1987", 0),
    ],
)
def test_a_long_key(reply, score):
    assert grade(reply, "483920").score == score


def test_digits_in_a_known_name_are_no_answer():
    assert grade("Station 17 has 42.", names=["Station 17"]).score == 1
    assert grade("Station 42 has none.", names=["Station 42"]).score == 0


def test_the_reason_tells_a_hedge_from_a_wrong_number():
    assert "several" in grade("42 or 17").reason
    assert (grade("17").read_as, grade("17").reason) == ("17", "The hidden number is 42.")


@pytest.mark.parametrize("filler", ["9", " ", "1,", "not ", "\n", "111 "])
def test_a_runaway_reply_is_marked(filler):
    assert grade("7" + filler * 50_000 + "7").score == 0


@given(st.integers(0, 999_999), st.integers(0, 999_999))
def test_only_the_key_matches(key, given_number):
    assert grade(f"It is **{key:,}**.", str(key)).score == 1
    assert grade(f"It is {given_number}.", str(key)).score == (key == given_number)


@given(st.text())
def test_any_reply_gets_a_mark(reply):
    assert grade(reply, "483920").score == 0
