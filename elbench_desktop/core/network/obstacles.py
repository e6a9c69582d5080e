"""What a school network puts in the way of a request, in words that IT can act on.

Nothing that a proxy says is quoted: its pages may repeat a password or a key.
"""

import ssl

import httpx

from elbench_desktop.core.language import tr
from elbench_desktop.core.network.hosts import is_loopback


def server_of(url: httpx.URL) -> str:
    """Name and port, as a firewall's rule has them."""
    host = f"[{url.host}]" if ":" in url.host else url.host
    return f"{host}:{port_of(url)}"


def port_of(url: httpx.URL) -> int:
    return url.port or (443 if url.scheme == "https" else 80)


def proxy_silent(url: httpx.URL, proxy: httpx.Proxy) -> str:
    return tr(
        "The proxy {proxy} does not answer, or breaks off. Check the proxy's address in the "
        "network settings, that this computer is on its network, and whether that wants you to "
        "sign in. For IT: check that the proxy lets this computer connect to {server}.",
        server=server_of(url),
        proxy=server_of(proxy.url),
    )


def proxy_refusal(status: int, url: httpx.URL, proxy: httpx.Proxy) -> str:
    server, name = server_of(url), server_of(proxy.url)
    if status == 407:
        return tr(
            "The proxy {proxy} wants a user name and password that it accepts (HTTP 407). Enter "
            "them in the network settings. For IT: the app signs in with Basic only; if the proxy "
            "needs NTLM or Kerberos, allow {server} without signing in.",
            proxy=name,
            server=server,
        )
    if status == 511 or status < 400:
        return _sign_in_page(status, url)
    if status >= 500:
        return tr(
            "The proxy {proxy} could not reach {server} (HTTP {status}). Check the address, then "
            "try again. For IT: check that the proxy can find and reach this server.",
            proxy=name,
            server=server,
            status=status,
        )
    return tr(
        "The proxy {proxy} refuses to connect to {server} (HTTP {status}). For IT: allow "
        "{server} in the proxy or web filter.",
        proxy=name,
        server=server,
        status=status,
    )


def interception(
    response: httpx.Response, url: httpx.URL, proxy: httpx.Proxy | None, *, pages: bool = False
) -> str | None:
    """Why the network seems to have answered in the server's place. `pages`: HTML is expected."""
    status, kind = response.status_code, response.headers.get("content-type", "").lower()
    if status == 407 and proxy:
        return proxy_refusal(status, url, proxy)
    if status in (407, 511):
        return _sign_in_page(status, url)
    if "json" in kind or is_loopback(url.host):
        return None
    if status == 403 and proxy and url.scheme == "http":
        return proxy_refusal(status, url, proxy)
    if status in (403, 451) and "html" in kind:
        return tr(
            "A web page blocks the way to {server} (HTTP {status}). It comes from a web filter or "
            "from the site's own firewall. For IT: allow {server} in the web filter.",
            server=server_of(url),
            status=status,
        )
    return _sign_in_page(status, url) if status == 200 and "html" in kind and not pages else None


def diversion(response: httpx.Response, url: httpx.URL) -> str | None:
    """For requests that follow no redirect: plain HTTP sent on to another site's sign-in page."""
    if url.scheme != "http" or not response.has_redirect_location or is_loopback(url.host):
        return None
    stays = response.headers["location"].startswith(("/", f"https://{url.host}"))
    return None if stays else _sign_in_page(response.status_code, url)


def insecure(error: BaseException, url: httpx.URL) -> str | None:
    """Why no secure connection came about, if that is what lies behind `error`."""
    cause: BaseException | None = error
    while cause and type(cause) not in (ssl.SSLError, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if isinstance(cause, ssl.SSLCertVerificationError):
        return tr(
            "The certificate shown for {server} is not trusted ({cause}), so nothing was sent. "
            "Check this computer's date, and whether the network wants you to sign in. For IT: "
            "if the network inspects HTTPS, add its root certificate to the system's store or as "
            "the extra certificate in the network settings, or exempt {server} from inspection.",
            server=server_of(url),
            cause=str(getattr(cause, "verify_message", None) or cause).rstrip("."),
        )
    if cause:
        return tr(
            "No secure connection to {server} could be made. Check whether its address starts "
            "with http or https, and whether the network wants you to sign in. For IT: {cause}",
            server=server_of(url),
            cause=getattr(cause, "reason", None) or cause,
        )
    return None


def _sign_in_page(status: int, url: httpx.URL) -> str:
    return tr(
        "A web page or a demand to sign in came instead of a reply from {server} (HTTP {status}). "
        "Sign in to the network in your browser, check the address, then try again. For IT: "
        "allow {server} without the sign-in page.",
        server=server_of(url),
        status=status,
    )
