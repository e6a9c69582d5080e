"""How to put one long prompt together from a stored document, with no tokenizer."""

from collections.abc import Iterator

from msgspec import Struct

Piece = str | range  # new text, or character offsets into the document


class Insert(Struct, frozen=True, omit_defaults=True):
    offset: int
    needle: str
    lead: str = ""  # the white space that sets the needle into its place
    trail: str = ""


class Recipe(Struct, frozen=True, kw_only=True):
    document: str  # its key in Selection.documents
    opening: str
    end: int  # past the end of the document, the document starts again
    inserts: tuple[Insert, ...]  # by offset
    closing: str

    def pieces(self) -> Iterator[Piece]:
        yield self.opening
        start = 0
        for insert in self.inserts:
            yield range(start, insert.offset)
            yield insert.lead + insert.needle + insert.trail
            start = insert.offset
        yield range(start, self.end)
        yield self.closing

    def prompt(self, document: str) -> str:
        return "".join(
            piece if isinstance(piece, str) else _cut(document, piece.start, piece.stop)
            for piece in self.pieces()
        )

    def excerpts(self, document: str, chars: int) -> list[dict[str, str]]:
        """Each needle with the text on both sides of it, as far as its neighbours."""
        stops = [0, *(insert.offset for insert in self.inserts), self.end]
        return [
            {
                "before": _cut(document, max(previous, at.offset - chars), at.offset) + at.lead,
                "needle": at.needle,
                "after": at.trail + _cut(document, at.offset, min(following, at.offset + chars)),
            }
            for previous, at, following in zip(stops, self.inserts, stops[2:], strict=False)
        ]


def _cut(document: str, start: int, end: int) -> str:
    size = len(document)
    laps = range(start - start % size, end, size)
    return "".join(document[max(start - lap, 0) : end - lap] for lap in laps)
