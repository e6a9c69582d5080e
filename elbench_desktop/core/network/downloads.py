"""Downloading a file of known size and hash, continuing where an earlier attempt stopped."""

import asyncio
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import httpx
from msgspec import Struct

from elbench_desktop import __version__
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.routes import Routes
from elbench_desktop.core.network.transports import FileTransport, PageTransport
from elbench_desktop.core.system_faults import cause_of

_ATTEMPTS = 3
_AGENT = f"elbench-desktop/{__version__}"
_TIMEOUT = httpx.Timeout(60, connect=20)


class RemoteFile(Struct, frozen=True):
    url: str
    name: str  # as messages call it
    size: int
    checksum: str  # in hexadecimal
    algorithm: Literal["sha256", "git-sha1"] = "sha256"


def download_client(home: Path) -> httpx.AsyncClient:
    """It follows redirects, so it must never be given a key."""
    return httpx.AsyncClient(
        transport=FileTransport(Routes(home)),
        follow_redirects=True,
        timeout=_TIMEOUT,
        # Byte ranges count in the file as it is stored.
        headers={"user-agent": _AGENT, "accept-encoding": "identity"},
    )


def page_client(home: Path, contact: str) -> httpx.Client:
    """For reading a site's pages on a worker thread. It, too, must never be given a key."""
    return httpx.Client(
        transport=PageTransport(Routes(home)),
        follow_redirects=True,
        timeout=_TIMEOUT,
        headers={"user-agent": f"{_AGENT} ({contact})" if contact else _AGENT},
    )


async def download(
    client: httpx.AsyncClient, remote: RemoteFile, path: Path, on_progress: Callable[[int], None]
) -> None:
    """`path` appears only once it is whole and checked. Progress is the bytes on disk."""
    partial = path.with_name(f"{path.name}.{remote.checksum[:12]}.part")
    with explained(remote.url):
        if await asyncio.to_thread(_is_whole, path, remote):
            return on_progress(remote.size)
        path.parent.mkdir(parents=True, exist_ok=True)
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                await _receive(client, remote, partial, on_progress)
            except (httpx.ReadError, httpx.ReadTimeout, httpx.RemoteProtocolError):
                if not attempts_left:
                    raise
                continue
            if await asyncio.to_thread(_is_whole, partial, remote):
                partial.replace(path)
                return on_progress(remote.size)
            partial.unlink()
    raise InputError(
        tr(
            "{file} arrived damaged each time, and was thrown away. Nothing was changed. "
            "Try again later, or use another mirror.",
            file=remote.name,
        )
    )


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turn the failures of a download into plain words."""
    try:
        yield
        return
    except httpx.HTTPStatusError as error:
        cause = tr("the server answered with error {code}", code=error.response.status_code)
    except httpx.HTTPError as error:
        cause = str(error) or tr("the server did not answer in time")
    except OSError as error:
        cause = tr("the file cannot be written: {cause}", cause=cause_of(error))
    raise InputError(
        tr(
            "The download from {server} stopped ({cause}). What has arrived is kept. Check that "
            "this computer is online and try again, or use a mirror.",
            server=httpx.URL(url).netloc.decode(),
            cause=cause,
        )
    )


async def _receive(
    client: httpx.AsyncClient, remote: RemoteFile, partial: Path, on_progress: Callable[[int], None]
) -> None:
    with partial.open("ab") as file:
        done = file.tell()
        if done >= remote.size:
            return
        headers = {"range": f"bytes={done}-"} if done else {}
        async with client.stream("GET", remote.url, headers=headers) as response:
            if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                return  # the check fails, and the next attempt starts afresh
            response.raise_for_status()
            if response.status_code != httpx.codes.PARTIAL_CONTENT:
                done = file.truncate(0)
            async for chunk in response.aiter_bytes():
                done += await asyncio.to_thread(file.write, chunk)
                if done > remote.size:
                    return
                on_progress(done)


def _is_whole(path: Path, remote: RemoteFile) -> bool:
    if not path.is_file() or path.stat().st_size != remote.size:
        return False
    git = remote.algorithm == "git-sha1"
    start = hashlib.sha1(b"blob %d\0" % remote.size) if git else hashlib.sha256()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: start).hexdigest() == remote.checksum.lower()
