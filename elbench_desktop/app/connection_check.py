"""Trying the way to the user's own servers, and a report of it that can be forwarded to IT."""

import asyncio
import platform
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import httpx

from elbench_desktop import __version__
from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.core.calls import CallError
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.hosts import is_loopback
from elbench_desktop.core.network.mirror import endpoint, remembered_mirror
from elbench_desktop.core.network.obstacles import server_of
from elbench_desktop.core.network.routes import Routes
from elbench_desktop.core.network.settings import NetworkSettings
from elbench_desktop.providers.network import Network
from elbench_desktop.providers.vendors import vendors

_SECONDS = 25  # longer than a connection may take, whose failure says more


@dataclass(frozen=True)
class ServerCheck:
    server: str  # name and port only: a path may hold a secret
    purpose: str
    passed: tuple[str, ...]
    problem: str = ""

    @property
    def text(self) -> str:
        lines = [f"{self.server} ({self.purpose})"]
        lines += ["  " + tr("OK: {step}", step=step) for step in self.passed]
        if self.problem:
            lines.append("  " + tr("PROBLEM: {problem}", problem=self.problem))
        return "\n".join(lines)


@dataclass(frozen=True)
class ConnectionReport:
    checks: tuple[ServerCheck, ...]
    text: str

    @property
    def works(self) -> bool:
        return not any(check.problem for check in self.checks)

    def save(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(f"{self.text}\n".encode())


async def check_connection(
    home: Path, on_checked: Callable[[ServerCheck], object] = lambda _: None
) -> ConnectionReport:
    """One request to each server. No key is read or sent, so nothing is paid."""
    routes, targets, network = await asyncio.to_thread(
        lambda: (Routes(home), _targets(home), Network(home))
    )

    async def check(url: httpx.URL, purpose: str) -> ServerCheck:
        passed: list[str] = []
        problem = await _try(url, routes, network, passed.append)
        checked = ServerCheck(server_of(url), purpose, tuple(passed), problem)
        on_checked(checked)
        return checked

    async with aclosing(network):
        checks = tuple(await asyncio.gather(*(check(*target) for target in targets)))
    return ConnectionReport(checks, _report(checks, routes.settings))


def describe(settings: NetworkSettings) -> str:
    lines = [tr("Proxy: {proxy}", proxy=settings.proxy or tr("as set on this computer"))]
    if settings.user:
        lines.append(tr("Signing in to the proxy: with a user name (Basic)"))
    if settings.direct:
        lines.append(tr("Without the proxy: {servers}", servers=settings.direct))
    lines.append(tr("Extra certificate: {file}", file=settings.certificate_name or tr("none")))
    return "\n".join(lines)


def _targets(home: Path) -> list[tuple[httpx.URL, str]]:
    usual = {name: vendor.base_url for name, vendor in vendors(home).items()}
    by_server: dict[str, tuple[httpx.URL, str]] = {}
    for spec in SavedModels(home).all():
        if not spec.simulated and (address := spec.base_url or usual.get(spec.provider)):
            base = httpx.URL(address)
            url = base.copy_with(userinfo=b"", query=None, path=f"{base.path.rstrip('/')}/models")
            by_server.setdefault(server_of(url), (url, tr("models")))
    mirror = httpx.URL(f"{endpoint(remembered_mirror(home))}/api/datasets?limit=1")
    return [*by_server.values(), (mirror, tr("downloads"))]


async def _try(
    url: httpx.URL, routes: Routes, network: Network, passed: Callable[[str], None]
) -> str:
    """The problem that ended the steps, or nothing."""
    try:
        async with asyncio.timeout(_SECONDS):
            if proxy := await asyncio.to_thread(routes.proxy_for, url):
                passed(tr("Route chosen: through the proxy {proxy}", proxy=server_of(proxy.url)))
            elif is_loopback(url.host):
                passed(tr("Route chosen: direct, as the server is on this computer"))
            else:
                passed(tr("Route chosen: direct, as no proxy is set for this server"))
            status = (await network.send(str(url), {}, None)).status
    except (CallError, InputError) as error:
        return str(error)
    except TimeoutError:
        return tr("No reply came within {seconds:g} seconds.", seconds=_SECONDS)
    passed(tr("Connected"))
    if url.scheme == "https":
        passed(tr("The certificate is trusted"))
    if status >= 500:
        return tr("The server, or a proxy before it, has a problem (HTTP {status}).", status=status)
    passed(tr("It answers a request without a key (HTTP {status})", status=status))
    return ""


def _report(checks: tuple[ServerCheck, ...], settings: NetworkSettings) -> str:
    heading = tr(
        "Connection report: {good} of {total} servers can be reached",
        good=sum(not check.problem for check in checks),
        total=len(checks),
    )
    now = datetime.now().astimezone()
    system = f"ELBench Desktop {__version__}, {platform.system()}, {now:%Y-%m-%d %H:%M %z}"
    notes = tr(
        "For IT: the app uses the system's fixed proxy, bypass list and certificate store, and "
        "always verifies certificates. It does not run PAC files or WPAD: where only those are "
        "set, it connects directly until a proxy's address is entered in its network settings. "
        "Downloads may be redirected to the mirror's file servers, which were not tried. This "
        "report holds no keys or passwords."
    )
    parts = (f"{heading}\n{system}", *(check.text for check in checks), describe(settings), notes)
    return "\n\n".join(parts)
