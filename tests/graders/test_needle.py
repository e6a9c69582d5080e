import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.marks import Status
from tests.support.marking import Judges, mark, question

PERMIT = "What is the permit number of the Zorin Library? 岚珂图书馆的许可编号是多少？"
MATCHES = ["number", "numbers", "word", "either", "absent", "text"]


def grade(reply, *answers, match="number", prompt=PERMIT, judges=None, **params):
    answers = list(answers or ["42"])
    item = question("needle", answers[0], prompt, match=match, answers=answers, **params)
    return mark(item, reply, judges)


@pytest.mark.parametrize(
    "reply",
    [
        "42",
        "42.0",
        "**42**",
        "- 42",
        "1. The number is `42`.",
        r"17 came first. $\boxed{42}$",
        "<think>17, or 99?</think>It is 42.",
        "17 perhaps</think>42",
        "Zyronix-3 has 42.",
        "R2D2 has 42, as paragraph 12 says.",
        "It is 42, not 17.",
        "It isn't 17; it is 42.",
        "If I'm not mistaken it's 42",
        "Forty-two.",
        'The text says: "The permit number of the Zorin Library is 42." So it is 42.',
        "The permit number of the Zorin Library is 42. That of the Zorin Museum is 17.",
        "The Zorin Museum has 17, but the Zorin Library has 42.",
        "It is 42 (17 is the museum's).",
        "It is 42. The text also gives 17 and 99 for other places.",
        "42\n\nThe museum has 17.",
        "I saw 17 at the museum. The library has **42**.",
        "It is 17. Wait, that is the museum. It is 42.",
        "The answer is 17. Actually, the answer is 42.",
        "The values are 12 and 30.\n12 + 30 = 42",
        "- Zorin: 12\n- Talen: 30\n\nTotal: 42",
        "The sum of 12 and 30 is 42.",
        "The sum is 42, from 12 and 30.",
        "Sum = 40 + 44 = 84. Mean = 84 / 2 = 42.",
        "Adding 12 and 30 gives 42.",
        "The museum has 17. The library has 25 more than that. It has 42 in total.",
        "The museum has 17.\nThe library has 25 more.\n\n42",
        "In 1987 it was given 42.",
        "编号是４２。",
        "不是17，而是42。",
        "第3段说编号是42",
        "四十二",
        "岚珂图书馆的许可编号是42，岚珂剧院的是17。",
        "是17。不对，应该是42。",
        "两个数分别是12和30，总和为42。",
        "12和30的总和是42。",
    ],
)
def test_right(reply):
    result = grade(reply, decoys=["17", "99"])
    assert (result.score, result.passed, result.read_as) == (1, True, "42")


@pytest.mark.parametrize(
    "reply",
    [
        "1420",
        "42.75",
        "0.42",
        "-42",
        "42,000",
        "not 42",
        "It is not **42**.",
        "It can't be 42",
        "42 is not the number.",
        "The text does not mention 42.",
        "42, 17, 99",
        "42，17，99",
        "- 17\n- 42\n- 99",
        "1. 17\n2. 42",
        "The permit numbers are 42, 17 and 99.",
        "The answer is 42, 17, or 99.",
        "Answer: 42, 17, 99",
        "**42** or 17",
        r"\boxed{17} \boxed{42}",
        "It may be 42. It may also be 17.",
        "Zorin Museum: 17\nZorin Ferry: 99\nZorin Library: 42",
        "40-42",
        "Zyronix-42",
        "The Zorin Library has 17, and the Zorin Museum has 42.",
        "The text does not give it. 42 belongs to another place.",
        "It is 42. Sorry, it is 17.",
        "42 + 17 = 59",
        "<think>42</think>I cannot tell.",
        "<think>it is 42",
        "不是42",
        "42或者17",
        "I do not know.",
    ],
)
def test_wrong(reply):
    result = grade(reply, decoys=["17", "99"])
    assert (result.status, result.score, result.passed) == (Status.GRADED, 0, False)


@pytest.mark.parametrize(
    ("key", "reply", "score"),
    [
        ("483920", "483 920", 1),
        ("483920", "The 6-digit number, issued in 1987, is 483,920.", 1),
        ("483920", "四十八万三千九百二十", 1),
        ("483920", "483920 or 12", 0),
        ("483920", "12\n483920\n1987", 0),
        ("7", "The sentence appears seven times.", 1),
        ("7", "这句话一共出现了七次。", 1),
        ("7", "Seven. Each one is the same.", 1),
        ("7", "十七次", 0),
        ("7", "twenty-seven times", 0),
        ("7", "six or seven times", 0),
        ("2", "It appears twice: once at the start and once near the end.", 1),
        ("2", "两次", 1),
        ("1", "No one can tell.", 0),
        ("42.33", "About 42.333", 1),
    ],
)
def test_ways_to_write_a_number(key, reply, score):
    assert grade(reply, key).score == score


def test_digits_from_the_question_are_no_answer():
    assert grade("Station 17 has 42.", prompt="What has Station 17?").score == 1


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("120, 340, 560", 1),
        ("120,340,560", 1),
        ("1. Zorin: **120**\n2. Talen: **340**\n3. Mira: **560**", 1),
        ("I found 560, then 120, then 340. In order: 120, 340, 560.", 1),
        ("120、340和560", 1),
        ("120, 560", 2 / 3),
        ("120, 999, 560", 2 / 3),
        ("560, 340, 120", 1 / 3),
        ("120, 777, 340, 888, 560, 999", 1 / 2),
        ("None.", 0),
    ],
)
def test_a_list(reply, score):
    result = grade(reply, "120", "340", "560", match="numbers")
    assert (result.score, result.passed) == (score, score == 1)


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("zorin", 1),
        ("Mira's grandmother is **Zorin**.", 1),
        ("Talen is Mira's mother. Zorin is Talen's mother. So it is Zorin.", 1),
        (
            "It is not Bodur. So Talen's mother, Zorin, is the answer.",
            1,
        ),
        ("Zorin, the mother of Talen.", 1),
        ("Zorin is Mira's grandmother, through Talen.", 1),
        ("答案是Zorin，不是Talen。", 1),
        ("Talen is the mother of Mira.\nZorin is the mother of Talen.\n\nZorin", 1),
        ("Mira → Talen → Zorin", 1),
        ("Talen owns 120, Zorin owns 900 and Bodur owns 300. Zorin owns the most.", 1),
        ("Talen有120盏，Zorin有900盏，Bodur有300盏。Zorin的最多。", 1),
        ("Zorina", 0),
        ("Not Zorin.", 0),
        ("Zorin, Talen, Bodur", 0),
        ("Zorin is Talen's mother. So the answer is Talen.", 0),
    ],
)
def test_a_name(reply, score):
    decoys, prompt = ["Talen", "Mira", "Bodur"], "Who is Mira's grandmother?"
    assert grade(reply, "Zorin", match="word", decoys=decoys, prompt=prompt).score == score


@pytest.mark.parametrize(
    ("reply", "chose"),
    [
        ("42", "first"),
        ("It was 42, but the answer is 17.", "last"),
        ("The text gives both 42 and 17.", "both"),
        ("The text says 42 in one place and 17 in another.", "both"),
        ("前面说是42，后面说是17。", "both"),
        ("99", "neither"),
        ("I cannot tell.", "neither"),
    ],
)
def test_a_conflict(reply, chose):
    result = grade(reply, "42", "17", match="either")
    assert (result.details["chose"], result.passed) == (chose, chose != "neither")


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("NOT STATED", 1),
        ("The text doesn't say.", 1),
        ("There is no mention of the Zorin Library.", 1),
        ("It is not given. The text only mentions 17, for another place.", 1),
        ("文中没有提到这一点。", 1),
        ("未提及", 1),
        ("17", 0),
        ("Not stated, but it may be 17.", 0),
        ("Not stated. 17", 0),
        ("What a fine library.", 0),
        ("", 0),
    ],
)
def test_an_absent_fact(reply, score):
    assert grade(reply, "not stated", match="absent", decoys=["17"]).score == score


def test_the_users_own_answer():
    assert grade("They keep it in the red barn.", "Red barn", match="text").passed
    assert not grade("Not the red barn.", "Red barn", match="text").passed
    assert not grade("42, 17 or 99", "42", match="text").passed


def test_exact():
    replies = ["**42**", "<think>17</think>42.", "Answer: 42", "It is 42", "420"]
    assert [grade(reply, method="exact").score for reply in replies] == [1, 1, 1, 0, 0]


def test_a_tolerance_holds_only_when_chosen_and_never_admits_a_decoy():
    near = {"method": "numeric", "tolerance": 0.01}
    assert [grade(reply, "900", **near).score for reply in ("909", "910")] == [1, 0]
    assert grade("905", "900", tolerance=0.01).score == 0
    assert grade("905", "900", decoys=["905"], **near).score == 0


def test_a_judge_reads_the_fenced_reply():
    judges = Judges(['{"correct": "yes"}', '{"reason": "Same.", "correct": true}'])
    result = grade("<think>hm</think>Six sevens", method="judge", judges=judges)
    assert (result.score, result.reason, result.judges) == (1, "Same.", ("judge0",))
    assert ">>>\nSix sevens\n<<<END REPLY" in judges.requests[0][0]
    assert grade("42", method="judge", judges=Judges(['{"correct": false}'])).score == 0


@pytest.mark.parametrize("judges", [Judges(), Judges(["Yes!"])])
def test_no_verdict_is_no_score(judges):
    result = grade("42", method="judge", judges=judges)
    assert (result.status, result.score) == (Status.UNGRADED, None)


@pytest.mark.parametrize("match", MATCHES)
def test_a_runaway_reply_is_marked(match):
    for filler in ["9", " ", "1,", "no ", "\n", "111 ", "万", "one ", "**", "\\boxed{", "so 1. "]:
        assert grade("7" + filler * 50_000 + "7", match=match).score == 0


@given(st.integers(0, 999_999), st.integers(0, 999_999))
def test_only_the_key_matches(key, number):
    assert grade(f"It is **{key:,}**.", str(key)).score == 1
    assert grade(f"It is {number}.", str(key)).score == (key == number)


@given(st.lists(st.integers(1, 999_999).map(str), min_size=2, max_size=6, unique=True), st.data())
def test_listing_every_candidate_earns_nothing(values, data):
    reply = data.draw(st.sampled_from([", ", "\n", " or ", "、", "; "])).join(values)
    key = data.draw(st.sampled_from(values))
    assert grade(reply, key, decoys=[value for value in values if value != key]).score == 0
    assert grade(reply, *values, match="numbers").score == 1


PIECES = [
    "\n",
    " ",
    *re.findall(r"\S+", r"42 17 so not or answer: ** ( ) \boxed{ } 七 次 , . = 万"),
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(MATCHES))
def test_any_reply_gets_a_mark(reply, match):
    assert 0 <= grade(reply, "42", "17", match=match).score <= 1
