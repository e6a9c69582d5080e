import pytest

from elbench_desktop.suites.languages import text_language

ENGLISH, CHINESE = "The river runs past the old mill. ", "河水流过那座老磨坊。"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("", "en"),
        ("What does 图书馆 mean in English?", "en"),
        ("若 x + y = a，x - y = b，求 xy。", "zh"),
        pytest.param(ENGLISH * 200 + CHINESE * 20_000, "zh", id="an English preface"),
        pytest.param(CHINESE * 700 + ENGLISH * 20_000, "en", id="a Chinese preface"),
    ],
)
def test_the_language_is_that_of_most_words(text, language):
    assert text_language(text) == language
