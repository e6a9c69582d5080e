"""HTTP for every provider: shared connections, each on its route, and bounded replies."""

import asyncio
import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import aiohttp
import httpx
from httpx_aiohttp import AiohttpTransport

from elbench_desktop import __version__
from elbench_desktop.core import limits
from elbench_desktop.core.calls import CallError, Fault
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.obstacles import (
    diversion,
    insecure,
    interception,
    proxy_refusal,
    proxy_silent,
)
from elbench_desktop.core.network.routes import Routes

_CHUNK = 512 * 1024
_TIMEOUTS = {"timeout": {"connect": 20.0}}  # the engine times the whole call
_parse_url = lru_cache(maxsize=64)(httpx.URL)


@dataclass(frozen=True)
class Response:
    status: int
    headers: httpx.Headers
    body: bytes


class Network:
    def __init__(self, home: Path) -> None:
        self._routes = Routes(home)
        self._transports: dict[tuple[str, bytes], AiohttpTransport] = {}
        self._routing = asyncio.Lock()

    async def send(self, url: str, headers: Mapping[str, str], body: bytes | None) -> Response:
        """POST `body`, or GET. Redirects are not followed: they would carry the key elsewhere."""
        async with self._opened(url, headers, body) as response:
            return Response(response.status_code, response.headers, await _read(response))

    async def lines(
        self, url: str, headers: Mapping[str, str], body: bytes
    ) -> AsyncGenerator[Response, None]:
        """POST `body`, and give each line of the reply as it comes. A refusal comes whole."""
        async with self._opened(url, headers, body) as response:
            if response.status_code != 200:
                yield Response(response.status_code, response.headers, await _read(response))
                return
            async for line in response.aiter_lines():
                if line.strip():
                    yield Response(200, response.headers, line.encode())

    async def aclose(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    @asynccontextmanager
    async def _opened(
        self, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> AsyncIterator[httpx.Response]:
        request = _request(url, headers, body)
        transport = await self._transport_to(request.url)
        try:
            response = await transport.handle_async_request(request)
            try:
                problem = interception(response, request.url, transport.proxy)
                if problem := problem or diversion(response, request.url):
                    raise CallError(Fault.DENIED, problem)
                yield response
            finally:
                await response.aclose()
        except (httpx.HTTPError, aiohttp.ClientError) as error:
            raise _explain(error, request.url, transport.proxy) from None

    async def _transport_to(self, url: httpx.URL) -> AiohttpTransport:
        """The route is looked up once for each server."""
        server = url.scheme, url.netloc
        if server not in self._transports:
            async with self._routing:
                if server not in self._transports:
                    self._transports[server] = await asyncio.to_thread(self._new_transport, url)
        return self._transports[server]

    def _new_transport(self, url: httpx.URL) -> AiohttpTransport:
        try:
            proxy = self._routes.proxy_for(url)
        except InputError as error:
            raise CallError(Fault.DENIED, str(error)) from None
        needs_trust = proxy or url.scheme == "https"  # loading the certificates takes a while
        # httpx's own pool costs some 20 times as much CPU at 100 connections.
        return AiohttpTransport(
            verify=self._routes.tls if needs_trust else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            limits=httpx.Limits(max_connections=None, keepalive_expiry=4),
            proxy=proxy,
        )


def _request(url: str, headers: Mapping[str, str], body: bytes | None) -> httpx.Request:
    all_headers = {"user-agent": f"elbench-desktop/{__version__}", **headers}
    if body is not None:
        all_headers |= {"content-type": "application/json", "content-length": str(len(body))}
    return httpx.Request(
        "GET" if body is None else "POST",
        _parse_url(url),
        headers=all_headers,
        content=_in_chunks(body) if body and len(body) > _CHUNK else body,
        extensions=_TIMEOUTS,
    )


async def _in_chunks(body: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(body), _CHUNK):
        yield body[start : start + _CHUNK]


async def _read(response: httpx.Response) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limits.REPLY_BYTES:
            megabytes = limits.REPLY_BYTES // limits.MB
            message = tr("The reply was larger than the limit of {mb} MB.", mb=megabytes)
            raise CallError(Fault.REJECTED, message)
    return bytes(body)


def _explain(error: Exception, url: httpx.URL, proxy: httpx.Proxy | None) -> CallError:
    cause, server = error.__cause__ or error, url.netloc.decode()
    if proxy and isinstance(cause, aiohttp.ClientHttpProxyError):
        may_pass = cause.status in (429, 500, 502, 503, 504)
        fault = Fault.UNREACHABLE if may_pass else Fault.DENIED
        return CallError(fault, proxy_refusal(cause.status, url, proxy))
    if isinstance(cause, aiohttp.ClientSSLError) and (problem := insecure(cause, url)):
        return CallError(Fault.DENIED, problem)
    if isinstance(cause, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        if proxy:
            return CallError(Fault.UNREACHABLE, proxy_silent(url, proxy))
        message = tr(
            "Nothing answers at {server}. Check the address, that the server is running, and "
            "that this computer is online. On a school network, try Check my connection.",
            server=server,
        )
        return CallError(Fault.UNREACHABLE, message)
    message = tr("The connection to {server} broke before the reply was whole.", server=server)
    return CallError(Fault.LOST, message)
