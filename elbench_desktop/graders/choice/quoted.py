"""A pick that is given by the option's words instead of its letter."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from elbench_desktop.graders.choice.letters import DENIAL, LINE_LABEL, MARKUP
from elbench_desktop.graders.replies import evened, sentences

_NOT_A_WORD = re.compile(r"[^\w.+/<>=-]+|\.(?!\d)")


def quoted_option(text: str, options: Sequence[str]) -> str:
    """The one option whose words stand in the last or the first sentence."""
    parts = sentences(text) if len(LINE_LABEL.findall(text)) < 2 else []
    for sentence in parts[-1:] + parts[:1]:
        words = f" {_words(sentence)} "
        quoted = {
            own: letter
            for letter, own in zip(ascii_uppercase, map(_words, options), strict=False)
            if own and (f" {own} " in words or (not own.isascii() and own in words))
        }
        longest = max(quoted, key=len, default="")
        is_alone = longest and all(own in longest for own in quoted)
        if is_alone and not DENIAL.search(words.replace(longest, "").replace("n t ", "n't ")):
            return quoted[longest]
    return ""


def option_equal_to(text: str, options: Sequence[str]) -> str:
    words = _words(text)
    same = [
        letter
        for letter, option in zip(ascii_uppercase, options, strict=False)
        if words and _words(option) == words
    ]
    return same[0] if same else ""


def _words(text: str) -> str:
    return " ".join(_NOT_A_WORD.sub(" ", MARKUP.sub("", evened(text)).casefold()).split())
