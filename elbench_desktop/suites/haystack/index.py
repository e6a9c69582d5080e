"""A text tokenized once, so that any splice of it can be counted in an instant."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from elbench_desktop.core.tokens import WORD_END, blocks, count_tokens, decode, encode
from elbench_desktop.suites.haystack.recipe import Piece


@dataclass(frozen=True, repr=False)
class IndexedText:
    text: str
    offsets: list[int]  # where each block starts, and where the last one ends
    counts: list[int]  # the tokens before each of those offsets
    _encoded: dict[int, "array[int]"] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, passages: Iterable[str], tokens: int) -> Self:
        """Read the passages only until there are more than `tokens`, or they run out."""
        kept: list[str] = []
        offsets, counts = [0], [0]
        for block in blocks(passages):
            # A cut inside a word may hide a token. Allow for it, so that no prompt runs over.
            unsure = bool(kept) and not WORD_END.match(kept[-1][-1] + block[0], 1)
            kept.append(block)
            offsets.append(offsets[-1] + len(block))
            counts.append(counts[-1] + len(encode(block)) + unsure)
            if counts[-1] > tokens:
                break
        return cls("".join(kept), offsets, counts)

    @property
    def tokens(self) -> int:
        return self.counts[-1]

    def tokens_before(self, offset: int) -> int:
        block = bisect_right(self.offsets, offset) - 1
        return self.counts[block] + count_tokens(self.text[self.offsets[block] : offset])

    def offset_after(self, tokens: float) -> int:
        """Where the first `tokens` tokens end, never inside a character."""
        if tokens >= self.tokens:
            return len(self.text)
        wanted = max(round(tokens), 0)
        block = min(bisect_right(self.counts, wanted), len(self.counts) - 1) - 1
        start, end = self.offsets[block : block + 2]
        if block not in self._encoded:  # every trial comes back to the same few blocks
            self._encoded[block] = array("I", encode(self.text[start:end]))
        kept = self._encoded[block][: wanted - self.counts[block]].tolist()
        return start + len(decode(kept))

    def count(self, pieces: Iterable[Piece]) -> int:
        """The tokens in the pieces once joined. Only the text around the seams is tokenized."""
        total, seam = 0, ""
        for piece in pieces:
            if isinstance(piece, str):
                seam += piece
                continue
            first = bisect_right(self.offsets, piece.start)
            last = bisect_left(self.offsets, piece.stop) - 1
            if first > last:
                seam += self.text[piece.start : piece.stop]
                continue
            total += count_tokens(seam + self.text[piece.start : self.offsets[first]])
            total += self.counts[last] - self.counts[first]
            seam = self.text[self.offsets[last] : piece.stop]
        return total + count_tokens(seam)
