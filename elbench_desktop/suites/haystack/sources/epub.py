"""The text of an EPUB, in reading order."""

import posixpath
from urllib.parse import unquote

from elbench_desktop.core.archives import Archive, damaged
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import decode
from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.sources.markup import Page
from elbench_desktop.suites.haystack.sources.text import Document, Progress

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(data: bytes, name: str, on_progress: Progress) -> Document:
    archive = Archive(data, name)
    chapters = _spine(archive)
    # Free books may list their fonts here.
    locked = archive.xml(_ENCRYPTION).iter("CipherReference") if _ENCRYPTION in archive else ()
    if {unquote(entry.get("URI", "")) for entry in locked}.intersection(chapters):
        raise InputError(
            tr(
                "{file} is copy-protected, so its text cannot be read. Ask the publisher for a "
                "copy without protection, or choose another book.",
                file=name,
            )
        )
    texts = []
    for chapter in chapters:
        texts.append(Page(decode(archive.read(chapter), name)).text)
        on_progress(len(texts), len(chapters))
    return Document("\n\n".join(texts))


def _spine(archive: Archive) -> list[str]:
    root = archive.xml("META-INF/container.xml").find(".//rootfile")
    if root is None:
        raise damaged(archive.name)
    path = root.get("full-path", "")
    package = archive.xml(path)
    members = {
        item.get("id"): posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
        for item in package.iter("item")
        if "html" in item.get("media-type", "html")
    }
    order = (entry.get("idref") for entry in package.iter("itemref"))
    # Each once: a chapter listed again and again would get round the limit on size.
    chapters = (posixpath.normpath(members[key]) for key in order if key in members)
    return list({chapter.casefold(): chapter for chapter in chapters}.values())
