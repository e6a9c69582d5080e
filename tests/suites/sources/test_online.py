import asyncio
import threading

import httpx
import pytest
from aiohttp import web

from elbench_desktop.app.sources import Sources
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import Haystack, OnlineSource
from elbench_desktop.core.yaml_files import write_yaml
from elbench_desktop.suites.haystack.source import load_source
from elbench_desktop.suites.haystack.sources.sites import READERS

BODY = "The river runs past the old mill. " * 100


def answer(url):
    query = url.params
    if "srsearch" in query:
        hits = [] if query["srsearch"] == "zzz" else [{"pageid": n} for n in range(5)]
        return {"query": {"search": hits}}
    if "pageids" in query:
        extract = f"{BODY}\n\n\n== History ==\nOld.\n\n== References ==\nUnwanted"
        return {"query": {"pages": [{"title": f"Title {query['pageids']}", "extract": extract}]}}
    if "search_query" in query:
        page = (
            '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="urn:o"><o:totalResults>1000'
            f"</o:totalResults><entry><title>Title\n {query['start']}</title>"
            f"<summary>{BODY}</summary></entry></feed>"
        )
    elif url.path == "/paul_graham":
        names = ["index", "elsewhere/x", *range(5)]
        page = "".join(f'<a href="{name}.html">x</a>' for name in names)
    else:
        page = f"<script>Unwanted</script><font>Title {url.path[1]}<br><br>{BODY}</font>"
    return web.Response(text=page)


class Copies:
    """All three sites on loopback. `trouble` may answer a request in their place."""

    def __init__(self, serve, home):
        self.asked, self.trouble = [], lambda: None
        root = serve(self.respond).root
        sites = {site: {"address": f"{root}/{site}", "pause": 0.01} for site in READERS}
        write_yaml(home / "configs" / "sources.yaml", sites)

    def respond(self, received):
        self.asked.append(received)
        trouble = self.trouble()
        return answer(httpx.URL(received.path)) if trouble is None else trouble


@pytest.fixture(autouse=True)
def copies(serve, home, monkeypatch):
    monkeypatch.delenv("ELBENCH_CONFIG_ROOT", raising=False)
    return Copies(serve, home)


def load(home, site="wikipedia", tokens=2000, topic="", **settings):
    online = OnlineSource(site=site, topic=topic)
    return load_source(Haystack(online=online, context_lengths=(tokens,), **settings), 1, home)


@pytest.mark.parametrize("site", READERS)
def test_only_what_is_needed_is_downloaded_and_only_once(home, copies, site):
    first = load(home, site)
    assert first.original.startswith("Title 0\n\nThe river")
    assert first.original.count("Title") == 3
    assert "Unwanted" not in first.original
    assert "The text is from" in first.notes[0]
    assert copies.asked[0].headers["user-agent"].startswith("elbench-desktop/")
    assert load(home, site, 3000).original.count("Title") == 4
    requests = len(copies.asked)
    assert load(home, site) == first
    assert len(copies.asked) == requests
    assert len({request.path for request in copies.asked}) == (4 if site == "arxiv" else 5)


def test_a_site_that_runs_out_is_padded_only_by_choice(home, copies):
    with pytest.raises(InputError, match="longest test needs 9,000"):
        load(home, tokens=9000)
    requests = len(copies.asked)
    assert "repeat it" in load(home, tokens=9000, padding="repeat").notes[1]
    assert len(copies.asked) == requests


def test_a_busy_site_is_asked_again_unless_it_wants_a_long_rest(home, copies):
    copies.trouble = lambda: web.Response(status=429) if len(copies.asked) == 2 else None
    assert load(home).original.count("Title") == 3
    copies.trouble = lambda: web.Response(status=429, headers={"retry-after": "3600"})
    requests = len(copies.asked)
    for _ in range(2):
        with pytest.raises(InputError, match="is busy"):
            load(home, tokens=3000)
    assert len(copies.asked) == requests + 1


@pytest.mark.parametrize("site", READERS)
def test_a_school_filters_page_is_not_saved_as_text(home, copies, site):
    copies.trouble = lambda: web.Response(text="<html>Blocked</html>")
    with pytest.raises(InputError, match="network allows the site"):
        load(home, site)
    assert Sources(home).all() == []


def test_a_topic_or_language_that_a_site_lacks_is_explained(home):
    with pytest.raises(InputError, match="broader topic"):
        load(home, topic="zzz")
    with pytest.raises(InputError, match="English only"):
        load(home, "arxiv", language="zh")


def test_saved_texts_are_listed_previewed_and_deleted(home):
    sources, progress = Sources(home), []
    online = OnlineSource(site="wikipedia", topic="rivers")
    saved = asyncio.run(sources.fetch(online, 2000, "en", lambda *step: progress.append(step)))
    assert (progress[0], progress[-1]) == ((0, 2000), (2000, 2000))
    assert sources.all() == [saved]
    assert saved.name == "Wikipedia: rivers"
    assert sources.preview(saved.id).startswith("Title 0")
    with pytest.raises(InputError, match="no saved text"):
        sources.delete("..")
    sources.delete(saved.id)
    assert sources.all() == []


def test_cancelling_stops_the_download_and_keeps_what_arrived(home, copies):
    reached, released = threading.Event(), threading.Event()

    def hold():
        if len(copies.asked) == 2:
            reached.set()
            released.wait()

    async def cancel():
        task = asyncio.create_task(Sources(home).fetch(OnlineSource(site="wikipedia"), 4000))
        await asyncio.to_thread(reached.wait)
        task.cancel()
        await asyncio.wait([task])
        released.set()

    copies.trouble = hold
    asyncio.run(cancel())
    assert len(copies.asked) == 2
    assert len(Sources(home).all()[0].pieces) == 1
