"""What every reader of documents gives back."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from elbench_desktop.core.tokens import count_tokens
from elbench_desktop.suites.languages import text_language

Progress = Callable[[int, int], None]  # done, total

_TYPICAL_PAGE_TOKENS = 500
_WIDEST_GAP = " " * 80


def unwatched(done: int, total: int) -> None:
    """Progress that nobody is shown."""


@dataclass(frozen=True, repr=False)
class Document:
    text: str
    pages: int = 0  # 0 when it has no pages of its own
    picture_pages: int = 0  # those of them that hold a picture in place of text
    notes: tuple[str, ...] = ()

    @cached_property
    def tokens(self) -> int:
        return count_tokens(self.text)

    @property
    def tokens_per_page(self) -> float:
        if not self.pages:
            return _TYPICAL_PAGE_TOKENS
        return self.tokens / (self.pages - self.picture_pages)

    @property
    def language(self) -> str:
        return text_language(self.text)


def tidy(text: str) -> str:
    """With plain blank lines between paragraphs, however it was saved."""
    text = "\n".join(line.rstrip() for line in text.split("\n")).strip()
    return re.sub(f"{_WIDEST_GAP} +", _WIDEST_GAP, re.sub(r"\n\n\n+", "\n\n", text))
