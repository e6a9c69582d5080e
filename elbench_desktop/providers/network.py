"""HTTP for every provider: shared connections, the system's certificates, bounded replies."""

import ssl
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import aiohttp
import httpx
import truststore
from httpx_aiohttp import AiohttpTransport

from elbench_desktop import __version__
from elbench_desktop.core import limits
from elbench_desktop.core.calls import CallError, Fault
from elbench_desktop.core.language import tr

_CHUNK = 512 * 1024
_TIMEOUTS = {"timeout": {"connect": 20.0}}  # the engine times the whole call
_parse_url = lru_cache(maxsize=64)(httpx.URL)


@dataclass(frozen=True)
class Response:
    status: int
    headers: httpx.Headers
    body: bytes


class Network:
    def __init__(self) -> None:
        # httpx's own pool costs some 20 times as much CPU at 100 connections.
        self._transport = AiohttpTransport(
            verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            limits=httpx.Limits(max_connections=None, keepalive_expiry=4),
        )

    async def send(self, url: str, headers: Mapping[str, str], body: bytes | None) -> Response:
        """POST `body`, or GET. Redirects are not followed: they would carry the key elsewhere."""
        request = _request(url, headers, body)
        try:
            response = await self._transport.handle_async_request(request)
            try:
                return Response(response.status_code, response.headers, await _read(response))
            finally:
                await response.aclose()
        except (httpx.HTTPError, aiohttp.ClientError) as error:
            raise _explain(error, request.url) from None

    async def aclose(self) -> None:
        await self._transport.aclose()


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


def _explain(error: Exception, url: httpx.URL) -> CallError:
    cause, server = error.__cause__ or error, url.netloc.decode()
    if isinstance(cause, aiohttp.ClientSSLError):
        message = tr(
            "No secure connection to {server} could be made. Check whether its address starts "
            "with http or https. On a school network, pass this on to IT: {cause}",
            server=server,
            cause=cause,
        )
        return CallError(Fault.DENIED, message)
    if isinstance(cause, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        message = tr(
            "Nothing answers at {server}. Check the address, that the server is running, and "
            "that this computer is online.",
            server=server,
        )
        return CallError(Fault.UNREACHABLE, message)
    message = tr("The connection to {server} broke before the reply was whole.", server=server)
    return CallError(Fault.LOST, message)
