"""The texts for long-document tests. Plain methods block: keep them off the loop."""

import asyncio
import math
import threading
from dataclasses import dataclass
from pathlib import Path

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import OnlineSource
from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.sources.documents import SUFFIXES as SUFFIXES
from elbench_desktop.suites.haystack.sources.documents import read_document
from elbench_desktop.suites.haystack.sources.saved import SavedSource as SavedSource
from elbench_desktop.suites.haystack.sources.saved import Shelf
from elbench_desktop.suites.haystack.sources.text import Progress, unwatched

_PREVIEW_CHARS = 3000


@dataclass(frozen=True)
class DocumentInfo:
    name: str
    tokens: int
    pages: int
    own_pages: bool  # else they are typical pages
    language: str
    tokens_per_page: float
    notes: tuple[str, ...] = ()  # what was left out


class Sources:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._shelf = Shelf(home)

    def describe(self, path: Path, on_progress: Progress | None = None) -> DocumentInfo:
        """Progress is reported on the calling thread."""
        document = read_document(path, on_progress or unwatched)
        return DocumentInfo(
            name=path.name,
            tokens=document.tokens,
            pages=document.pages or math.ceil(document.tokens / document.tokens_per_page),
            own_pages=bool(document.pages),
            language=document.language,
            tokens_per_page=document.tokens_per_page,
            notes=document.notes,
        )

    async def fetch(
        self,
        online: OnlineSource,
        tokens: int,
        language: str | None = None,
        on_progress: Progress | None = None,
    ) -> SavedSource:
        """Progress, in tokens, is reported on the loop. Cancelling keeps what has arrived."""
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def report(done: int, total: int) -> None:
            if on_progress and not stop.is_set():
                loop.call_soon_threadsafe(on_progress, done, total)

        def download() -> SavedSource:
            from elbench_desktop.suites.haystack.sources.online import fetch

            return fetch(online, tokens, language, self._home, report, stop)

        try:
            return await asyncio.to_thread(download)
        finally:
            stop.set()

    def all(self) -> list[SavedSource]:
        return self._shelf.all()

    def preview(self, id: str) -> str:
        return self._shelf.text(self._saved(id), _PREVIEW_CHARS)[:_PREVIEW_CHARS]

    def delete(self, id: str) -> None:
        """Stored runs keep their own copy of the text."""
        self._shelf.delete(self._saved(id))

    def _saved(self, id: str) -> SavedSource:
        if source := self._shelf.find(id):
            return source
        raise InputError(tr("There is no saved text called {id}.", id=id))
