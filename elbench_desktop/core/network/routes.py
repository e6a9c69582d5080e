"""The way to a server, direct or through a proxy, and whose certificates are trusted on it."""

import ssl
import sys
import urllib.request
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import httpx
import truststore

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.hosts import is_loopback
from elbench_desktop.core.network.settings import load_settings, proxy_password


class Routes:
    """Everything here may block: it reads files, the system's settings and the password store."""

    def __init__(self, home: Path) -> None:
        self.settings = load_settings(home)

    @cached_property
    def tls(self) -> ssl.SSLContext:
        context = _system_trust()
        if self.settings.certificate:
            context.load_verify_locations(cadata=self.settings.certificate)
        return context

    def proxy_for(self, url: httpx.URL) -> httpx.Proxy | None:
        if is_loopback(url.host):
            return None
        return self._own_proxy(url) if self.settings.proxy else self._system_proxy(url)

    def _own_proxy(self, url: httpx.URL) -> httpx.Proxy | None:
        own = self.settings
        names = (name.lower().lstrip(".") for name in own.direct.split(",") if name)
        spellings = (f".{url.host}", f".{url.netloc.decode()}")
        if any(spelt.endswith(f".{name}") for name in names for spelt in spellings):
            return None
        return self._proxy(own.proxy, (own.user, proxy_password(own)) if own.user else None)

    def _system_proxy(self, url: httpx.URL) -> httpx.Proxy | None:
        proxies = urllib.request.getproxies()
        address = proxies.get(url.scheme) or proxies.get("all")
        if not address or urllib.request.proxy_bypass(url.netloc.decode()):
            return None
        return self._proxy(address if "://" in address else f"http://{address}")

    def _proxy(self, address: str, auth: tuple[str, str] | None = None) -> httpx.Proxy:
        with suppress(httpx.InvalidURL, ValueError):  # their messages may quote a password
            url = httpx.URL(address.strip())
            plain = url.raw_path == b"/" and not url.fragment and (url.port or 0) < 2**16
            if url.scheme in ("http", "https") and url.host and plain:
                tls = self.tls if url.scheme == "https" else None
                return httpx.Proxy(url, auth=auth, ssl_context=tls)
        raise InputError(
            tr(
                "This computer's proxy setting cannot be used: it is mistyped, or names a SOCKS "
                "proxy or a script. Ask IT for the address of an HTTP proxy, and enter it in the "
                "network settings."
            )
        )


def _system_trust() -> ssl.SSLContext:
    if sys.platform == "linux":
        # There truststore reads the same files, but again for every connection.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_default_certs()
        if context.cert_store_stats()["x509_ca"]:
            return context
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
