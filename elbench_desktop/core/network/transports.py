"""Transports for downloads. Each request, a redirected one too, takes its own server's route."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.network.obstacles import (
    insecure,
    interception,
    proxy_refusal,
    proxy_silent,
)
from elbench_desktop.core.network.routes import Routes


class FileTransport(httpx.AsyncBaseTransport):
    def __init__(self, routes: Routes) -> None:
        self._routes, self._tls = routes, routes.tls
        self._pools: dict[httpx.URL | None, httpx.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        proxy = await asyncio.to_thread(self._routes.proxy_for, request.url)
        via = proxy.url if proxy else None
        if via not in self._pools:
            self._pools[via] = httpx.AsyncHTTPTransport(verify=self._tls, proxy=proxy)
        with _obstacles_named(request.url, proxy):
            response = await self._pools[via].handle_async_request(request)
        if problem := interception(response, request.url, proxy):
            await response.aclose()
            raise InputError(problem)
        return response

    async def aclose(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()


class PageTransport(httpx.BaseTransport):
    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._pools: dict[httpx.URL | None, httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        proxy = self._routes.proxy_for(request.url)
        via = proxy.url if proxy else None
        if via not in self._pools:
            self._pools[via] = httpx.HTTPTransport(verify=self._routes.tls, proxy=proxy)
        with _obstacles_named(request.url, proxy):
            response = self._pools[via].handle_request(request)
        if problem := interception(response, request.url, proxy, pages=True):
            response.close()
            raise InputError(problem)
        return response

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


@contextmanager
def _obstacles_named(url: httpx.URL, proxy: httpx.Proxy | None) -> Iterator[None]:
    try:
        yield
    except httpx.ProxyError as error:
        status = str(error)[:3]  # httpx gives it only as text: "403 Forbidden"
        if proxy and status.isdigit():
            raise InputError(proxy_refusal(int(status), url, proxy)) from None
        raise
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        if problem := insecure(error, url) or (proxy and proxy_silent(url, proxy)):
            raise InputError(problem) from None
        raise
