import pytest

from elbench_desktop.core.marks import Status
from elbench_desktop.graders.ifeval.instructions import CHECKS
from tests.support.marking import mark, question

ENGLISH = "the children walked to school together in the morning"
FRENCH = "les enfants sont allés à l'école ensemble ce matin"
LESS = {"relation": "less than"}
# Settings, a reply that follows the instruction, and one that does not.
CASES = {
    "keywords:existence": ({"keywords": ["C++", "sun"]}, "Sun and c++", "sun and C"),
    "keywords:frequency": ({"keyword": "sun", "frequency": 2, **LESS}, "sun", "Sun, sun"),
    "keywords:forbidden_words": ({"forbidden_words": ["tax", "猫"]}, "taxi", "小猫 taxi"),
    "keywords:letter_frequency": (
        {"letter": "#", "let_frequency": 2, "let_relation": "at least"},
        "#a #b",
        "#abcdefghijklmnopqrstuvwxyz",
    ),
    "language:response_language": ({"language": "fr"}, FRENCH, ENGLISH),
    "length_constraints:number_sentences": (
        {"num_sentences": 3, **LESS},
        "Dr. Li paid 2.50 today. Good!",
        "One. Two? Three.",
    ),
    "length_constraints:number_paragraphs": ({"num_paragraphs": 2}, "a\n***\nb", "a\n\nb"),
    "length_constraints:number_words": ({"num_words": 3, **LESS}, "two words", "三个字"),
    "length_constraints:nth_paragraph_first_word": (
        {"num_paragraphs": 2, "nth_paragraph": 2, "first_word": "so"},
        'One.\n\n"So, two."',
        "So one.\n\nTwo.",
    ),
    "detectable_content:number_placeholders": ({"num_placeholders": 2}, "[a] [b]", "[a] [b"),
    "detectable_content:postscript": ({"postscript_marker": "P.S."}, "Hi\np. s. bye", "Hi pass"),
    "detectable_format:number_bullet_lists": ({"num_bullets": 2}, "* a\n- b", "* a\n**b**"),
    "detectable_format:constrained_response": ({}, "My answer is no.", "No."),
    "detectable_format:number_highlighted_sections": (
        {"num_highlights": 2},
        "*a* **b**",
        "*a* * *",
    ),
    "detectable_format:multiple_sections": (
        {"section_spliter": "Part", "num_sections": 2},
        "Part 1 a Part 2 b",
        "Part 1 a Part b",
    ),
    "detectable_format:json_format": ({}, '```json\n{"a": 1}\n```', 'Here: {"a": 1}'),
    "detectable_format:title": ({}, "<<Rain>>", "<< >>"),
    "combination:two_responses": ({}, "a\n******\nb", "a\n******\na"),
    "combination:repeat_prompt": ({"prompt_to_repeat": "Say hi."}, "say hi. Hi", "Hi. Say hi."),
    "startend:end_checker": ({"end_phrase": "Any more?"}, "Done. any more?\n", "Any more? No."),
    "startend:quotation": ({}, '"Hi"', '"'),
    "change_case:capital_word_frequency": (
        {"capital_frequency": 2, "capital_relation": "at least"},
        "BIG, LOUD words",
        "WELL-KNOWN Words",
    ),
    "change_case:english_capital": ({}, ENGLISH.upper(), FRENCH.upper()),
    "change_case:english_lowercase": ({}, ENGLISH, ENGLISH.capitalize()),
    "punctuation:no_comma": ({}, "a b", "a, b"),
}


def instructed(*names, kwargs=()):
    return question("ifeval", instructions=list(names), kwargs=list(kwargs))


@pytest.mark.parametrize("name", CHECKS)
def test_each_instruction(name):
    settings, following, breaking = CASES[name]
    item = instructed(name, kwargs=[{"unused": None, **settings}])
    assert (mark(item, following).score, mark(item, breaking).score) == (1, 0)


def test_every_instruction_must_be_followed():
    grade = mark(instructed("punctuation:no_comma", "startend:quotation"), "<think>a, b</think>c")
    assert (grade.score, grade.details["followed"]) == (0, [True, False])
    assert "startend:quotation" in grade.reason


@pytest.mark.parametrize("name", ["no:such_thing", "length_constraints:number_words"])
def test_a_faulty_question_is_not_the_models_fault(name):
    grade = mark(instructed(name, kwargs=[{}]), "Hello")
    assert (grade.status, grade.score) == (Status.UNGRADED, None)
    assert name in grade.reason
