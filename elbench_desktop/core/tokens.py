"""Counting tokens offline, with tiktoken's o200k_base vocabulary."""

import re
import threading
from binascii import a2b_base64
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from elbench_desktop.core.errors import UserError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.sidecar import apart

if TYPE_CHECKING:
    from tiktoken import Encoding

_VOCABULARY_SHA256 = "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d"

# Part of the definition of o200k_base, which tiktoken (MIT) only hands out with a download.
_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_PIECES = (
    rf"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)

# No token spans the end of a word, so the counts on the two sides of it add up exactly.
WORD_END = re.compile(r"(?<=[^\W_])[ \t\n.,;:!?。，、；：！？]")
_BLOCK_CHARS = 2000
_LOADING = threading.Lock()


def encode(text: str) -> list[int]:
    """The first call loads the tokenizer, which is slow, so keep it off the event loop."""
    return apart(_encode, text)


def decode(tokens: Sequence[int]) -> str:
    """A character of which only a part is there is left out."""
    return apart(_decode, tokens)


def encoding() -> "Encoding":
    with _LOADING:
        return _load()


def _encode(text: str) -> list[int]:
    return encoding().encode_ordinary(text)


def _decode(tokens: Sequence[int]) -> str:
    return encoding().decode(tokens, errors="ignore")


def count_tokens(text: str) -> int:
    """Special tokens count as the plain text that they are."""
    return sum(len(encode(block)) for block in blocks([text]))


def blocks(passages: Iterable[str]) -> Iterator[str]:
    """The passages run together and cut into short blocks, at a WORD_END if one is near.

    tiktoken panics on a very long run of one kind of character; no block is long enough.
    """
    rest = ""
    for passage in passages:
        text, start = rest + passage, 0
        while len(text) > (limit := start + 2 * _BLOCK_CHARS):
            word_end = WORD_END.search(text, start + _BLOCK_CHARS, limit)
            end = word_end.start() if word_end else limit
            yield text[start:end]
            start = end
        rest = text[start:]
    if rest:
        yield rest


@cache
def _load() -> "Encoding":
    import hashlib

    from tiktoken import Encoding

    table = shipped("resources", "o200k_base.tiktoken").read_bytes()
    if hashlib.sha256(table).hexdigest() != _VOCABULARY_SHA256:
        raise UserError(
            tr("One of the app's own files is damaged. Your results are safe. Install it again.")
        )
    # The lines are in rank order. A comprehension, unlike dict(zip()), lets other threads run.
    ranks = {a2b_base64(token): rank for rank, token in enumerate(table.split()[::2])}
    return Encoding("o200k_base", pat_str=_PIECES, mergeable_ranks=ranks, special_tokens={})
