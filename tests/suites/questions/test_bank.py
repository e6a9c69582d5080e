import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import QuestionsTest
from elbench_desktop.core.inventory import Question
from elbench_desktop.core.items import Role
from elbench_desktop.suites.questions.bank import read_bank
from elbench_desktop.suites.questions.selection import select_questions

GOOD = {"id": "good", "question": "Capital of Peru?", "answer": "Lima"}
PETS = ["cat", "dog", "bad", "eel"]


@pytest.fixture
def write(tmp_path):
    def write(*rows, name="bank.jsonl", encoding="utf-8"):
        lines = [r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in rows]
        path = tmp_path / name
        path.write_bytes("\r\n".join(lines).encode(encoding))
        return path

    return write


@pytest.mark.parametrize(
    ("fields", "kind", "answer"),
    [
        ({"choices": PETS, "answer": "b"}, "choice", "B"),
        ({"choices": PETS, "answer": "bad"}, "choice", "C"),
        ({"choices": PETS, "answer": "B. dog"}, "choice", "B"),
        ({"choices": ["O", "A", "B"], "answer": "A"}, "choice", "A"),
        ({"A": "x", "B": "y", "C": "", "Answer": "（Ｂ）"}, "choice", "B"),
        ({"choices": PETS, "answer": "D, a and B"}, "multi_choice", "ABD"),
        ({"choices": PETS, "answer": ["C", "A"]}, "multi_choice", "AC"),
        ({"choices": PETS, "answer": "A", "type": "Multi-choice"}, "multi_choice", "A"),
        ({"answer": 0}, "math", "0"),
        ({"answer": "\\frac{1}{2}"}, "math", "\\frac{1}{2}"),
        ({"answer": "007"}, "short_text", "007"),
        ({"answer": False}, "short_text", "false"),
        ({"answer": ["UK", "Britain"]}, "short_text", ("UK", "Britain")),
        ({"instruction_id_list": ["punctuation:no_comma"]}, "ifeval", None),
        ({"answer": "Tilt", "rubric": "Names the tilt"}, "open", "Tilt"),
        ({"answer": "a b c d e f g h i"}, "open", "a b c d e f g h i"),
        ({}, "open", None),
    ],
)
def test_types_and_keys(write, fields, kind, answer):
    (question,) = read_bank(write({"question": "Q?", **fields})).items
    assert (question.type, question.answer) == (kind, answer)


def test_numbers_stay_as_typed(write):
    one, two, three = read_bank(
        write(
            '{"id": 1.10, "question": "Price?", "answer": 1.50}',
            '{"id": "007", "question": "Which?", "choices": [1.50, 1e3], "answer": 1e3}',
            '{"question": "Q", "instruction_id_list": ["startend:quotation"],'
            ' "kwargs": [{"n": 3.0, "m": null}]}',
        )
    ).items
    assert (one.id, one.answer) == ("1.10", "1.50")
    assert (two.id, two.choices, two.answer) == ("007", ("1.50", "1e3"), "B")
    assert three.kwargs == ({"n": 3},)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('{"question": ', "JSON"),
        ("3", "named fields"),
        ({"answer": "x"}, "no “question”"),
        ({"question": "Q", "choices": PETS}, "no answer key"),
        ({"question": "Q", "choices": PETS, "answer": "E"}, "A to D"),
        ({"question": "Q", "choices": PETS, "answer": 1}, "from 0 or 1"),
        ({"question": "Q", "choices": ["an", "a"], "answer": "a"}, "more than one"),
        ({"question": "Q", "choices": ["x", "", "z"], "answer": "B"}, "option 2 is blank"),
        ({"question": "Q", "choices": PETS, "answer": "AB", "type": "choice"}, "multi_choice"),
        ({"question": "Q", "type": "essay"}, "short_text"),
        ({"question": "Q", "type": "math"}, "needs an “answer”"),
        ({"question": "Q", "anwser": "4"}, "rename “anwser”"),
        ({"question": "Q", "instruction_id_list": ["a"], "kwargs": [{}, {}]}, "kwargs"),
        ({"id": "good", "question": "Q"}, "already used at line 1"),
        (GOOD, "repeats line 1"),
        ({**GOOD, "answer": "Cusco"}, "another answer"),
    ],
)
def test_bad_rows_are_listed_with_place_and_reason(write, home, row, reason):
    path = write(GOOD, "", row)
    bank = read_bank(path)
    assert [question.answer for question in bank.items] == ["Lima"]
    assert [skip.where for skip in bank.skipped] == ["line 3"]
    assert reason in bank.skipped[0].reason
    assert reason in select_questions(QuestionsTest(questions=path), 1, home).notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_encodings(write, encoding):
    row = {"question": "中国的首都是哪一座城市？", "answer": "北京"}
    assert read_bank(write(row, encoding=encoding)).items[0].question == row["question"]


def test_ids_survive_reordering_and_a_json_list(write):
    rows = [{"question": "One?"}, {"question": "Two?"}]
    listed = read_bank(write(json.dumps(rows[::-1], indent=2), name="bank.json"))
    assert read_bank(write(*rows)).items == listed.items[::-1]


def test_files_that_are_refused(write, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", 2)
    for rows, name, message in [
        ((), "a.jsonl", "it is empty"),
        ((GOOD,), "a.pages", r"\.jsonl"),
        ((GOOD,) * 3, "a.jsonl", "limit of 2 questions"),
        (("[" * 101 + "]" * 101,), "a.jsonl", "limit of 100"),
        (("[" * 100_000,), "a.jsonl", "limit of 100"),
    ]:
        with pytest.raises(InputError, match=message):
            read_bank(write(*rows, name=name))


VALUES = st.recursive(
    st.none() | st.integers(0, 5) | st.sampled_from(["A", "AB", "math", "open"]) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("AB"), inner),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from(Question.__struct_fields__[2:]), VALUES, max_size=3))
def test_any_row_is_listed_or_reads_back_the_same(write, fields):
    bank = read_bank(write(GOOD, {"question": "Q?", **fields}))
    assert len(bank.items) + len(bank.skipped) == 2
    assert read_bank(write(*msgspec.to_builtins(bank.items))).items == bank.items


def test_prompts_and_graders(write, home):
    path = write(
        {
            "question": "What does 猫 mean in English?",
            "choices": ["A) cat", "B) dog"],
            "answer": "A",
        },
        {"question": "三加四等于几？", "answer": 7},
        {"question": "Explain rain.", "rubric": "Mentions clouds"},
        {"question": "No commas.", "instruction_id_list": ["punctuation:no_comma"]},
    )
    selection = select_questions(QuestionsTest(questions=path), 1, home)
    choice, maths, essay, ifeval = selection.items
    assert choice.prompt.endswith("\n\nA. cat\nB. dog")
    assert "ANSWER: X" in choice.solver.params["text"]
    assert "答案：X" in maths.solver.params["text"]
    assert essay.solver.params == ifeval.solver.params == {}
    assert (essay.grader.needs, essay.grader.params["guidance"]) == (Role.JUDGE, "Mentions clouds")
    assert essay.grader.params["rubric"] in selection.rubrics


def test_one_question_under_two_ids_is_one_piece_of_evidence(write, home):
    path = write(GOOD, {**GOOD, "id": "again"}, {"question": "Other?"})
    first, second, other = select_questions(QuestionsTest(questions=path), 1, home).items
    assert first.cluster == second.cluster != other.cluster
