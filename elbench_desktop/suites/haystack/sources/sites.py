"""How each site is read. A reader yields named pieces of text, skipping those already saved."""

import re
from collections.abc import Callable, Container, Iterator
from urllib.parse import urljoin

import msgspec
from msgspec import Struct

from elbench_desktop.core.archives import parse_xml
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import decode
from elbench_desktop.suites.haystack.sources.markup import Page
from elbench_desktop.suites.haystack.sources.visits import Visit

Pieces = Iterator[tuple[str, str]]

_SEARCH_RESULTS = 500  # the most that Wikipedia gives at once
_ABSTRACTS = 200  # of the 2,000 that arXiv allows, since small pages come much sooner
_LAST_ABSTRACT = 30_000  # arXiv's limit for one search
_ARXIV_SUBJECT = re.compile(r"[a-z-]+\.[A-Za-z-]+|[a-z]+-(ph|th|ex|lat|qc)")
_BACK_MATTER = re.compile(
    r"^== ?(See also|References|Notes|External links|参见|参考文献|参考资料|外部链接) ?==$", re.M
)
_NOT_ESSAYS = {"index.html", "articles.html", "rss.html"}


class _Article(Struct):
    pageid: int = 0
    title: str = ""
    extract: str = ""


class _Found(Struct):
    search: list[_Article] = []
    pages: list[_Article] = []


class _Reply(Struct):
    query: _Found


def _wikipedia(visit: Visit, topic: str, language: str, saved: Container[str]) -> Pieces:
    def ask(**query: str | int) -> _Found:
        address = visit.site.address.replace("{language}", language)
        common = {"action": "query", "format": "json", "formatversion": "2"}
        script = {"variant": "zh-cn"} if language == "zh" else {}
        try:
            return msgspec.json.decode(
                visit.get(address, common | script | query), type=_Reply
            ).query
        except msgspec.DecodeError:
            raise visit.unexpected() from None

    for offset in range(0, 10_000, _SEARCH_RESULTS):  # the search goes no further
        found = ask(list="search", srsearch=topic, srlimit=_SEARCH_RESULTS, sroffset=offset).search
        for key in (str(hit.pageid) for hit in found if str(hit.pageid) not in saved):
            # Whole articles come only one to a request.
            for article in ask(prop="extracts", explaintext=1, pageids=key).pages:
                body = re.sub(r"(?m)^=+ *| *=+$", "", _BACK_MATTER.split(article.extract)[0])
                yield key, f"{article.title}\n{body}".replace("\n", "\n\n")
        if len(found) < _SEARCH_RESULTS:
            return


def _arxiv(visit: Visit, topic: str, language: str, saved: Container[str]) -> Pieces:
    words = " AND ".join(f"all:{word}" for word in re.findall(r"\w+", topic))
    search = f"cat:{topic}" if _ARXIV_SUBJECT.fullmatch(topic) else words
    # Oldest first, so that new papers do not shift the pages.
    order = {"search_query": search, "sortBy": "submittedDate", "sortOrder": "ascending"}
    for start in range(0, _LAST_ABSTRACT, _ABSTRACTS):
        if str(start) in saved:
            continue
        page = visit.get(visit.site.address, {**order, "start": start, "max_results": _ABSTRACTS})
        try:
            feed = parse_xml(page, visit.site.title)
            total = int(feed.findtext("totalResults", ""))
        except (InputError, ValueError):
            raise visit.unexpected() from None
        if start >= total:
            return
        papers = feed.findall("entry")
        if not papers or "/api/errors" in papers[0].findtext("id", ""):
            raise visit.unexpected()
        texts = (paper.findtext(field, "") for paper in papers for field in ("title", "summary"))
        yield str(start), "\n\n".join(" ".join(text.split()) for text in texts)


def _paul_graham(visit: Visit, topic: str, language: str, saved: Container[str]) -> Pieces:
    def read(url: str) -> Page:
        return Page(decode(visit.get(url), visit.site.title))

    links = dict.fromkeys(read(visit.site.address).links)
    # Only pages beside the list: a link elsewhere is never followed.
    essays = [x for x in links if re.fullmatch(r"[\w-]+\.html", x) and x not in _NOT_ESSAYS]
    if not essays:
        raise visit.unexpected()
    for essay in essays:
        if essay not in saved:
            yield essay, read(urljoin(visit.site.address, essay)).text


READERS: dict[str, Callable[[Visit, str, str, Container[str]], Pieces]] = {
    "wikipedia": _wikipedia,
    "arxiv": _arxiv,
    "paul_graham": _paul_graham,
}
