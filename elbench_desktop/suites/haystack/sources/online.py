"""Downloading as much of an online text as a test needs, going on from what is saved."""

import threading
from pathlib import Path
from urllib.parse import quote

import msgspec

from elbench_desktop.core.configs import load_entries
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import OnlineSource
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.downloads import page_client
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.haystack.sources.saved import SavedSource, Shelf
from elbench_desktop.suites.haystack.sources.sites import READERS
from elbench_desktop.suites.haystack.sources.text import Progress, tidy, unwatched
from elbench_desktop.suites.haystack.sources.visits import Site, Visit
from elbench_desktop.suites.languages import CHINESE

_ONE_AT_A_TIME = {site: threading.Lock() for site in READERS}


def fetch(
    online: OnlineSource,
    tokens: int,
    language: str | None,
    home: Path,
    on_progress: Progress = unwatched,
    stop: threading.Event | None = None,
) -> SavedSource:
    """It may hold fewer tokens, if the site has no more. Progress is in tokens."""
    site, shelf = load_entries(home, "sources.yaml", Site)[online.site], Shelf(home)
    blank = _blank(online, site, language)
    source = shelf.find(blank.id) or blank
    if not _suffices(source, tokens):
        with _ONE_AT_A_TIME[online.site], page_client(home, quote(site.contact, "@:/")) as client:
            source = shelf.find(blank.id) or blank  # another download may have added to it
            visit = Visit(site, client, stop or threading.Event())
            source = _extend(source, tokens, visit, shelf, on_progress)
    on_progress(tokens, tokens)
    return source


def _blank(online: OnlineSource, site: Site, language: str | None) -> SavedSource:
    if language is None:
        language = "zh" if CHINESE.search(online.topic) else "en"
    if language not in site.topics:
        raise InputError(
            tr(
                "{site} is in English only. For a test in Chinese, use Wikipedia, your own "
                "document or generated text.",
                site=site.title,
            )
        )
    usual = site.topics[language]
    topic = usual and (" ".join(online.topic.split()) or usual)  # some sites have no topics
    key = digest([online.site, topic.casefold(), language])[:12]
    name = f"{site.title}: {topic}" if topic else site.title
    return SavedSource(f"{online.site}-{key}", name, online.site, topic, language, site.credit)


def _suffices(source: SavedSource, tokens: int) -> bool:
    return source.complete or source.tokens >= tokens


def _extend(
    source: SavedSource, tokens: int, visit: Visit, shelf: Shelf, on_progress: Progress
) -> SavedSource:
    saved = set(source.pieces)
    pieces = READERS[source.site](visit, source.topic, source.language, saved)
    while not _suffices(source, tokens):
        on_progress(source.tokens, tokens)
        if piece := next(pieces, None):
            key, text = piece
            source = shelf.add(source, key, tidy(text))
            saved.add(key)
        elif source.tokens:
            source = shelf.save(msgspec.structs.replace(source, complete=True))
        else:
            raise InputError(
                tr("Nothing was found for “{name}”. Try a broader topic.", name=source.name)
            )
    return source
