import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.marking import mark, question

ANIMALS = ["a shark", "a frog", "a whale", "an owl", "a newt"]
OPTIONS = [*ANIMALS, "a crab", "a bee", "a cod", "an eel", "a wasp"]


@pytest.mark.parametrize(
    ("reply", "letters"),
    [
        ("Answer:\n\nAnswer: D", "D"),
        ("The answer is E, and I checked it twice.", "E"),
        ("It is C, a mammal.", "C"),
        ("ANSWER: I think it is C", "C"),
        ("ANSWER: I", "I"),
        ("ANSWER: $\\boxed{B}$", "B"),
        ("\\boxed{\\textbf{(D) } 5}", "D"),
        ("**Answer:** (b)", "B"),
        ("answer: c.", "C"),
        ("b", "B"),
        ("<answer>B</answer>", "B"),
        ('{"answer": "B"}', "B"),
        ("The answer is a whale.", "C"),
        ("A whale is the only mammal here.", "C"),
        ("B. a frog\n\nA shark is a fish.", "B"),
        ("The answer is A. Wait, no. The answer is C.", "C"),
        ("The answer is A. Actually, I'll go with B.", "B"),
        ("The answer is B. An incorrect answer is A.", "B"),
        ("The answer is B, and A is wrong.", "B"),
        ("The answer is not A. It is D.", "D"),
        ("A is wrong. B is correct. C is wrong.", "B"),
        ("<think>The answer is A.</think>B", "B"),
        ("The answer is A.</think>It is B.", "B"),
        ("答案：Ｃ", "C"),
        ("答案：[C]", "C"),
        ("A项错误，故选B。", "B"),
        ("不选A，正确答案是D项。", "D"),
        ("ANSWER: A or B", ""),
        ("I cannot tell.", ""),
        ("A good question! I do not know.", ""),
        ("ANSWER: Z", ""),
        ("A. a shark\nB. a frog\nC. a whale", ""),
        ("<think>Answer: B", ""),
    ],
)
def test_reads_the_choice(reply, letters):
    assert mark(question("choice", "B", options=OPTIONS), reply).read_as == letters


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("ANSWER: a, c and d", 1),
        ("ACD", 1),
        ("答案是A、C和D", 1),
        ("Answer: [A, C, D]", 1),
        ("\\boxed{A}, \\boxed{C} and \\boxed{D}", 1),
        ("The correct options are (A) fish, (C) whales and (D) owls, but not (B).", 1),
        ("Answer:\n- A. a shark\n- C. a whale\n- D. an owl", 1),
        ("A is true. B is false. C is true. D is true. E is false.", 1),
        ("Answer: A, C", 0.5),
        ("Answer: D", 0.5),
        ("Answer: A, B", 0),
        ("Answer: A, B, C, D, E", 0),
        ("I'd say none, e.g. a fish.", 0),
    ],
)
def test_select_all_gives_half_for_a_subset(reply, score):
    grade = mark(question("multi_choice", "ACD", options=ANIMALS), reply)
    assert (grade.score, grade.passed) == (score, score == 1)


@pytest.mark.parametrize("reply", ["Answer: A, B", "\\boxed{A} or \\boxed{B}", "A\nB"])
def test_several_letters_do_not_answer_a_single_choice(reply):
    assert mark(question("choice", "B", options=ANIMALS), reply).score == 0


@given(
    st.text(st.characters(exclude_characters="<")), st.sets(st.sampled_from("ABCDE"), min_size=1)
)
def test_a_closing_answer_line_outranks_whatever_precedes_it(working, picks):
    key = "".join(sorted(picks))
    reply = f"{working}\nANSWER: {', '.join(key)}"
    assert mark(question("multi_choice", key, options=ANIMALS), reply).read_as == key


@pytest.mark.parametrize(
    ("kind", "key", "options", "reply", "score"),
    [
        ("choice", "A", ["tin", "lead", "tin "], "ANSWER: C", 1),
        ("choice", "A", ["tin", "lead", "tin"], "The answer is tin.", 1),
        ("choice", "A", ["tin", "lead", "tin"], "ANSWER: B", 0),
        ("choice", "A", ["Co", "CO"], "ANSWER: B", 0),
        ("choice", "A", ["", ""], "ANSWER: B", 0),
        ("multi_choice", "AB", ["tin", "lead", "tin", "air"], "ANSWER: B, C", 1),
        ("multi_choice", "AB", ["tin", "lead", "tin", "air"], "ANSWER: A, C", 0.5),
    ],
)
def test_an_option_with_the_keys_very_text_is_right(kind, key, options, reply, score):
    assert mark(question(kind, key, options=options), reply).score == score
