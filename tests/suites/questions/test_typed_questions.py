import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elbench_desktop.core.inventory import Hints, Skipped
from elbench_desktop.suites.questions.bank import read_bank, read_pasted
from elbench_desktop.suites.questions.formats.platforms import gift
from elbench_desktop.suites.questions.formats.typed import aiken

CLEAN = [("Odd?", ("2", "3", "4"), "B"), ("Even?", ("6", "7", "9"), "A")]
BODY = "1. Odd?\nA. 2\nB. 3\nC. 4\n\n2. Even?\nA. 6\nB. 7\nC. 9\n\n"


def entries(text, reader=aiken):
    found = reader.read(text.encode(), "quiz.txt", Hints(encoding="utf_8"))
    return [entry if isinstance(entry, Skipped) else entry[1] for entry in found]


def brief(text):
    return [getattr(e, "reason", None) or (e.question, e.choices, e.answer) for e in entries(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Odd?\nA. 2\nB. 3\nC. 4\nANSWER: B\n\nEven?\nA) 6\nB) 7\nC) 9\nANSWER: A\n",
        "Odd?\na. 2\nb. 3\nc. 4\nAnswer: b\nEven?\nA) 6\nB) 7\nC) 9\nCorrect answer: A) 6\n",
        "Quiz\nName: ____\n1) Odd?\n a) 2\n *b) 3\n c) 4\n2) Even?\n a) 6 *\n b) 7\n c) 9",
        "Q1: Odd? (A) 2 (B) 3 (C) 4 Answer: B\nQuestion 2\nEven?\nA. 6\tB. 7\tC. 9\nAns: A",
        "1、Odd?\nA．2 B．3 C．4\n【答案】B\n【解析】略\nA．不对\n"
        "2、Even?\nA、6　B、7　C、9\n答案：Ａ",
        "1.\tOdd?\nA. 2\tC. 4\nB. 3\nAnswer: B (it is prime)\n2.\tEven?\nA.6\nB.7\nC.9\nKey: A",
        BODY + "Answer key\n1. B\n2. A",
        BODY.replace(" ", "\xa0") + "Answer\xa0key\n1. B\n2. A",
        BODY + "Answers: 1. B, 2. A",
        BODY + "参考答案\n一、选择题\n1-2 BA",
        BODY + "答案：\n1.B 2.A",
        BODY + "Answers\nNo.\t1\t2\nKey\tB\tA",
    ],
)
def test_layouts_give_the_same_questions(text):
    bank = read_pasted(text)
    assert ([(q.question, q.choices, q.answer) for q in bank.items], bank.skipped) == (CLEAN, ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. 首都是（B）\nA.上海B.北京", ("首都是（ ）", ("上海", "北京"), "B")),
        ("1.2008年是闰年。（√）", ("2008年是闰年。（ ）", ("正确", "错误"), "A")),
        ("1. Ice is hot.\nAnswer: False", ("Ice is hot.", ("True", "False"), "B")),
        ("1. Fluorine's symbol?\nAnswer: F", ("Fluorine's symbol?", (), "F")),
        ("1. Add:\n2.5 and 1\nAnswer: 3.50", ("Add:\n2.5 and 1", (), "3.50")),
        ("1. I leave A. I reach B. Why?\nAnswer: ____", ("I leave A. I reach B. Why?", (), None)),
        ("1. Who?\nA. Mr B. Lee\nB. Al\nAnswer: A, B", ("Who?", ("Mr B. Lee", "Al"), "AB")),
        ("1. Who?\nA. King of\nSpain\nB. Al\nAnswer: A", ("Who?", ("King of\nSpain", "Al"), "A")),
        (
            "1. Which hold?\n1. p\n2. q\nA. 1\nB. 2\nAnswer: B",
            ("Which hold?\n1. p\n2. q", ("1", "2"), "B"),
        ),
        ("1. 计算\n（1）甲\n（2）乙", ("计算\n（1）甲\n（2）乙", (), None)),
    ],
)
def test_one_question(text, expected):
    assert brief(text) == [expected]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. Odd?\nA. 2\nB. 3", "no clear answer"),
        ("1. Top grade?\nA. A*\nB. B", "no clear answer"),
        ("1. Six?\nA. 2*3\nB. 5", "no clear answer"),
        ("1. Odd?\n*A. 2\nB. 3\nAnswer: B", "two different answers"),
        ("1. Odd?\nA. 2\nB. 3\nAnswer: A. 3", "two different answers"),
        ("1. Odd?\nA. 2\nB. 3\nD. 4\nAnswer: B", "no letter left out"),
        ("1. Odd?\nA. 2\nB. 3\nB. 4\nAnswer: B", "two options lettered B"),
        ("1. Name X in the diagram below.\nAnswer: root", "picture"),
        ("1. 如图，求角A。\n答案：30", "picture"),
        ("1. Define the underlined word: a big cat", "underlined"),
        ("1. Which of these is odd?\n2 3 4\nAnswer: B", "no lettered options"),
    ],
)
def test_doubtful_questions_are_listed(text, reason):
    (skipped,) = entries(text)
    assert skipped.where == "question 1, line 1"
    assert reason in skipped.reason


def test_a_run_of_open_questions_stays_apart():
    assert [q for q, _, _ in brief("1. Why?\n2. Explain rain.\n3. 为什么\n4. Sum up.")] == [
        "Why?",
        "Explain rain.",
        "为什么",
        "Sum up.",
    ]
    assert len(entries("1. 解释下雨。\n2. 解释下雪。")) == 2


def test_headings_and_passages():
    found = entries(
        "一、词语（每题2分）\n1. 甲？\n答案：乙\n\nSection B: Reading\n"
        "Read the text and answer questions 2-3.\nTom has a cat.\n"
        "2. Who?\nAnswer: Tom\n3. What?\nAnswer: cat\n4. 2+2?\nAnswer: 4"
    )
    assert [q.topic for q in found] == ["词语", *["Section B: Reading"] * 3]
    assert ["Tom has a cat." in q.question for q in found] == [False, True, True, False]


def test_a_key_is_not_guessed_where_numbers_restart():
    assert brief(BODY + BODY + "Answers\n1. B 2. A\n1. B 2. A") == CLEAN * 2
    assert all("more than once" in reason for reason in brief(BODY + BODY + "Answers\n1. B 2. A"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_saved_and_pasted_text_agree(tmp_path, encoding):
    text = "1. 中国的首都是哪一座城市？\r\nA. 上海\r\nB. 北京\r\n答案：B\r\n"
    (tmp_path / "quiz.txt").write_bytes(text.encode(encoding))
    (question,) = read_bank(tmp_path / "quiz.txt").items
    assert (question,) == read_pasted(text).items
    assert question.choices == ("上海", "北京")


WORDS = st.lists(st.sampled_from(["cat", "1.50", "007", "x²", "北京", "None", "5%"]), min_size=1)
PHRASE = WORDS.map(" ".join)
QUESTION = st.tuples(PHRASE, st.lists(PHRASE, min_size=2, max_size=5), st.integers(0, 4))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(QUESTION, min_size=1, max_size=4),
    st.sampled_from(["{}. ", "{}、", "Q{}: ", "({}) ", ""]),
    st.sampled_from(["{}. ", "{}) ", "（{}）"]),
    st.sampled_from(["\n", "\n\n", "\t", "  "]),
    st.sampled_from(["ANSWER: ", "答案：", "*", "end"]),
)
def test_round_trip(questions, number, label, gap, key_style):
    key_style = key_style if number else "ANSWER: "
    text, key, expected = "", "Answer key\n", []
    for at, (stem, options, index) in enumerate(questions, start=1):
        right = "ABCDE"[index % len(options)]
        expected.append((f"{stem}?", tuple(options), right))
        text += f"{number.format(at)}{stem}?\n" + gap.join(
            "*" * (key_style == "*" and letter == right) + label.format(letter) + option
            for letter, option in zip("ABCDE", options, strict=False)
        )
        text += "\n" if key_style in ("*", "end") else f"\n{key_style}{right}\n"
        key += f"{at}. {right}\n"
    assert brief(text + key * (key_style == "end")) == expected


PIECES = [
    *"\n\n\n\t {}=~#%*:\\()（）?²",
    "1. ",
    "2. ",
    "A. ",
    "B. ",
    "Answer: ",
    "答案",
    "1-2 ",
    "x",
]
PIECES += [
    "\nAnswers\n",
    "::",
    "[html]",
    "<b>",
    "$CATEGORY:",
    "..",
    "9",
    "阅读",
    "一、",
    "【解析】",
    "B",
]


@pytest.mark.parametrize("reader", [aiken, gift])
def test_any_text_gives_questions_or_reasons(reader):
    chance = random.Random(6)
    for _ in range(1500):
        text = "".join(chance.choices(PIECES, k=chance.randrange(1, 40)))
        gift.looks_like(text)
        for entry in entries(text, reader):
            assert entry.reason if isinstance(entry, Skipped) else entry.question.encode(), text
