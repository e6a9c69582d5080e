"""Downloaded texts on disk: a folder for each, with a file for each piece as it arrived."""

import shutil
from pathlib import Path

import msgspec
from msgspec import Struct

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_bytes, replacing
from elbench_desktop.core.language import tr
from elbench_desktop.core.system_faults import cause_of
from elbench_desktop.core.tokens import count_tokens


class SavedSource(Struct, frozen=True):
    id: str
    name: str
    site: str
    topic: str
    language: str
    credit: str
    pieces: dict[str, int] = {}  # the tokens of each, in order
    complete: bool = False  # the site has no more

    @property
    def tokens(self) -> int:
        return sum(self.pieces.values())


class Shelf:
    def __init__(self, home: Path) -> None:
        self._folder = home / "sources"

    def all(self) -> list[SavedSource]:
        found = (self._described(path) for path in self._folder.glob("*/about.json"))
        return sorted(filter(None, found), key=lambda source: source.name)

    def find(self, id: str) -> SavedSource | None:
        return next((source for source in self.all() if source.id == id), None)

    def text(self, source: SavedSource, tokens: int) -> str:
        """Just enough pieces, so that a test is the same however much more has been saved."""
        texts = []
        for number, size in enumerate(source.pieces.values()):
            data = read_bytes(self._piece(source, number), limits.DOCUMENT_BYTES)
            texts.append(data.decode(errors="replace"))
            if (tokens := tokens - size) <= 0:
                break
        return "\n\n".join(filter(None, texts))

    def add(self, source: SavedSource, key: str, text: str) -> SavedSource:
        with replacing(self._piece(source, len(source.pieces))) as file:
            file.write(text.encode())
        return self.save(
            msgspec.structs.replace(source, pieces=source.pieces | {key: count_tokens(text)})
        )

    def save(self, source: SavedSource) -> SavedSource:
        with replacing(self._folder / source.id / "about.json") as file:
            file.write(msgspec.json.encode(source))
        return source

    def delete(self, source: SavedSource) -> None:
        try:
            shutil.rmtree(self._folder / source.id)
        except OSError as error:
            raise InputError(
                tr("{name} cannot be deleted: {cause}.", name=source.name, cause=cause_of(error))
            ) from None

    def _piece(self, source: SavedSource, number: int) -> Path:
        return self._folder / source.id / f"{number}.txt"

    def _described(self, path: Path) -> SavedSource | None:
        """None if it is damaged, so that it is downloaded again."""
        try:
            source = msgspec.json.decode(path.read_bytes(), type=SavedSource)
        except (OSError, msgspec.DecodeError):
            return None
        pieces = (self._piece(source, number) for number in range(len(source.pieces)))
        return source if source.id == path.parent.name and all(map(Path.is_file, pieces)) else None
