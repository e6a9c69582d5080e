import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiktoken_ext import openai_public

from elbench_desktop.core import tokens
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.tokens import blocks, count_tokens, encoding

FRAGMENTS = [
    "word",
    " The",
    "'s",
    "2024",
    "中文",
    "。",
    "，",
    ". ",
    "\n",
    "  ",
    "/",
    "é",
    "🙂",
    "A",
]


def test_it_is_o200k_base(monkeypatch):
    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", lambda *args, **kwargs: {})
    assert encoding()._pat_str == openai_public.o200k_base()["pat_str"]
    assert encoding().encode_ordinary("hello world") == [24912, 2375]


def test_special_tokens_are_plain_text():
    assert count_tokens("<|endoftext|>") > 1


@pytest.mark.parametrize("character", [" ", "\n", "a", "中"])
def test_a_huge_run_of_one_character_is_counted(character):
    assert 0 < count_tokens(character * 1_000_000) <= 1_000_000


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40))
def test_counting_by_blocks_is_exact(fragments):
    text = ("".join(fragments) + "end ") * 300
    assert "".join(blocks([text[:777], text[777:]])) == text
    assert count_tokens(text) == len(encoding().encode_ordinary(text))


def test_a_damaged_vocabulary_is_refused(monkeypatch, tmp_path):
    (tmp_path / "table").write_text("IQ== 0\n")
    monkeypatch.setattr(tokens, "shipped", lambda *parts: tmp_path / "table")
    with pytest.raises(UserError, match="damaged"):
        tokens._load.__wrapped__()
