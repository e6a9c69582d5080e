"""Where Hugging Face's files come from: the site itself, or the user's mirror of it."""

import os
from pathlib import Path

import httpx

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_text, replacing
from elbench_desktop.core.language import tr

_HUB = "https://huggingface.co"
_FILE = "mirror.txt"


def remembered_mirror(home: Path) -> str:
    return read_text(home / _FILE, limits.MB).strip() if (home / _FILE).is_file() else ""


def remember_mirror(home: Path, address: str) -> None:
    with replacing(home / _FILE) as file:
        file.write(address.strip().encode())


def endpoint(mirror: str) -> str:
    address = (mirror.strip() or os.environ.get("HF_ENDPOINT", "").strip() or _HUB).rstrip("/")
    try:
        url = httpx.URL(address)
        plain = not (url.userinfo or url.query or url.fragment) and (url.port or 0) < 2**16
        if url.scheme in ("http", "https") and url.host and plain:
            return address
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise InputError(
        tr("A mirror's address must start with https:// or http://, and hold no password.")
    )
