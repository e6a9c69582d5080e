"""Asking a site for pages at the pace that it allows."""

import threading
import time
from collections import defaultdict
from collections.abc import Mapping

import httpx
from msgspec import Struct

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.downloads import explained

_ATTEMPTS = 3
_LONGEST_WAIT = 120
_BUSY = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE)
_next_request: defaultdict[str, float] = defaultdict(float)  # by site, across all downloads


class Site(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    address: str
    pause: float
    topics: dict[str, str]  # the usual topic, for each language that the site has
    credit: str
    contact: str = ""  # the user's email or web address, for the site's operators


class StoppedError(Exception):
    """Nobody waits for the download any more."""


class Visit:
    def __init__(self, site: Site, client: httpx.Client, stop: threading.Event) -> None:
        self.site, self._client, self._stop = site, client, stop

    def get(self, url: str, query: Mapping[str, str | int] | None = None) -> bytes:
        """Empty when the page is gone."""
        with explained(url):
            for _ in range(_ATTEMPTS):
                wait = _next_request[self.site.address] - time.monotonic()
                if wait > max(_LONGEST_WAIT, self.site.pause):
                    break
                if self._stop.wait(max(wait, 0)):
                    raise StoppedError
                if (page := self._ask(url, query)) is not None:
                    return page
        raise InputError(
            tr(
                "{site} is busy and asks us to wait. What has arrived is kept. Try again later.",
                site=self.site.title,
            )
        )

    def _ask(self, url: str, query: Mapping[str, str | int] | None) -> bytes | None:
        pause = self.site.pause
        try:
            with self._client.stream("GET", url, params=query) as response:
                if response.status_code in _BUSY:
                    asked = response.headers.get("retry-after", "")
                    pause = max(pause, float(asked)) if asked.isdecimal() else 5 * pause
                    return None
                if response.status_code == httpx.codes.NOT_FOUND:
                    return b""
                return self._body(response.raise_for_status())
        finally:
            _next_request[self.site.address] = time.monotonic() + pause

    def _body(self, response: httpx.Response) -> bytes:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > limits.REPLY_BYTES:
                raise self.unexpected()
        return bytes(body)

    def unexpected(self) -> InputError:
        return InputError(
            tr(
                "{site} did not send the text that was asked for. What has arrived is kept. "
                "Check that this network allows the site, and try again later.",
                site=self.site.title,
            )
        )
