import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from elbench_desktop.core.files import decode

TEXT = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]), min_size=1)


@given(TEXT, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("A¡", "utf-8-sig")
@example("x² ≠ ½°", "utf-8")
def test_unicode_files_are_read_as_written(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("question,answer\nCafé au lait costs £2?,Oui\n", "cp1252"),
        ("question,answer\nWhat’s 10°C in °F?,50\n", "cp1252"),
        ("question;answer\nGröße?;groß\n", "cp1252"),
        ("question,answer\nWho wrote “Les Misérables”?,Hugo\n", "cp1252"),
        ("题目,答案\n三加四等于几？,七\n", "gb18030"),
        ("question,answer\nWhat is 水和空气?,water and air\n", "gb18030"),
    ],
)
def test_short_files_in_older_encodings_are_recognised(text, encoding):
    assert decode(text.encode(encoding), "file") == text
