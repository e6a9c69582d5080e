"""Fetching the registered files from Hugging Face, or from a mirror of it."""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import httpx
import msgspec
from msgspec import Meta, Struct

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import check_size, read_bytes
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.downloads import RemoteFile, download, download_client, explained
from elbench_desktop.core.network.mirror import endpoint
from elbench_desktop.suites.elbench.registry import FileEntry, escapes
from elbench_desktop.suites.elbench.sources import different_copies, locate

_DATA_SET = "ZeroLoss-Lab/ELBench"
_PAGES = 100

Hash = Annotated[str, Meta(pattern=r"\A[0-9a-f]{40,64}\Z")]  # it also names a file on disk


class _LargeFile(Struct, frozen=True):
    oid: Hash


class _Listed(Struct, frozen=True):
    type: str
    path: str
    oid: Hash
    size: Annotated[int, Meta(ge=0)] = 0
    lfs: _LargeFile | None = None


async def fetch_files(
    home: Path,
    mirror: str,
    files: Mapping[str, FileEntry],
    folder: Path,
    on_progress: Callable[[int, int], None],
) -> dict[str, bytes]:
    """The contents of each registered file that is published, by its id."""
    address = endpoint(mirror)
    async with await asyncio.to_thread(download_client, home) as client:
        remotes = _wanted(await _listing(client, address), files, address)
        done = dict.fromkeys(remotes, 0)
        total = sum(remote.size for remote in remotes.values())
        found = {}
        for key, remote in remotes.items():

            def advance(size: int, key: str = key) -> None:
                done[key] = size
                on_progress(sum(done.values()), total)

            path = folder / remote.checksum
            await download(client, remote, path, advance)
            found[key] = await asyncio.to_thread(read_bytes, path, limits.QUESTION_FILE_BYTES)
    return found


async def _listing(client: httpx.AsyncClient, address: str) -> dict[str, _Listed]:
    url = httpx.URL(f"{address}/api/datasets/{_DATA_SET}/tree/main?recursive=true")
    listed: dict[str, _Listed] = {}
    for _ in range(_PAGES):
        body = bytearray()
        with explained(address):
            async with client.stream("GET", url) as response:
                async for chunk in response.raise_for_status().aiter_bytes():
                    body += chunk
                    if len(body) > limits.REPLY_BYTES:
                        raise _not_there(address)
        try:
            page = msgspec.json.decode(body, type=list[_Listed])
        except msgspec.DecodeError:
            raise _not_there(address) from None
        listed |= {e.path: e for e in page if e.type == "file" and not escapes(e.path)}
        if "next" not in response.links:
            return listed
        # A mirror's link to the next page may lead back to the site that it stands in for.
        url = url.copy_merge_params(httpx.URL(response.links["next"]["url"]).params)
    raise _not_there(address)


def _wanted(
    listed: Mapping[str, _Listed], files: Mapping[str, FileEntry], address: str
) -> dict[str, RemoteFile]:
    remotes = {}
    for key, paths in locate(listed, files).items():
        if len({listed[path].oid for path in paths}) > 1:
            raise different_copies(files[key], paths)
        entry = listed[paths[0]]
        check_size(entry.size, limits.QUESTION_FILE_BYTES, files[key].name)
        remotes[key] = RemoteFile(
            url=f"{address}/datasets/{_DATA_SET}/resolve/main/{quote(entry.path)}",
            name=files[key].name,
            size=entry.size,
            checksum=(entry.lfs or entry).oid,
            algorithm="sha256" if entry.lfs else "git-sha1",
        )
    if not remotes:
        raise _not_there(address)
    return remotes


def _not_there(address: str) -> InputError:
    return InputError(
        tr(
            "{address} does not list ELBench's files; a school's web filter may be in the way. "
            "Nothing was changed. Use a mirror, or add the data from a folder or zip file.",
            address=address,
        )
    )
