"""Reading the user's document, or a folder of them."""

import dataclasses
import hashlib
import os
import re
import threading
from pathlib import Path

from elbench_desktop.core import limits
from elbench_desktop.core.archives import Archive
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import decode, read_bytes
from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.sources.epub import read_epub
from elbench_desktop.suites.haystack.sources.markup import Page
from elbench_desktop.suites.haystack.sources.text import Document, Progress, tidy, unwatched
from elbench_desktop.suites.word.paragraphs import read_paragraphs, saved_page_count

SUFFIXES = (".pdf", ".docx", ".epub", ".md", ".markdown", ".txt", ".html", ".htm")

_OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".xlsx", ".mobi", ".azw3")
_EMBEDDED_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]+")
_FOLDER_ENTRIES = 20_000
_REMEMBERED = 3
_READING = threading.Lock()
_recent: dict[tuple[object, ...], Document] = {}  # by content, so an edited file is read again


def read_document(path: Path, on_progress: Progress = unwatched) -> Document:
    """Progress is in pages or chapters; for a folder, in files."""
    folder = path.is_dir()
    files = folder_contents(path) if folder else {path.name: _contents(path)}
    key = (folder, *((name, hashlib.sha256(data).digest()) for name, data in files.items()))
    with _READING:
        document = _recent.pop(key, None) or (
            _read_all(files, on_progress)
            if folder
            else _read(files[path.name], path.name, on_progress)
        )
        _recent[key] = document
        if len(_recent) > _REMEMBERED:
            del _recent[next(iter(_recent))]
    return document


def _contents(path: Path) -> bytes:
    return read_bytes(path, limits.DOCUMENT_BYTES)


def _read(data: bytes, name: str, on_progress: Progress) -> Document:
    match suffix := Path(name).suffix.lower():
        case ".pdf":
            from elbench_desktop.suites.haystack.sources.pdf import read_pdf

            document = read_pdf(data, name, on_progress)
        case ".epub":
            document = read_epub(data, name, on_progress)
        case ".docx":
            archive = Archive(data, name)
            text = "\n\n".join(paragraph.text for paragraph in read_paragraphs(archive))
            document = Document(text, saved_page_count(archive, text) or 0)
        case ".html" | ".htm":
            document = Document(Page(decode(data, name)).text)
        case _:
            if suffix in _OTHER_DOCUMENTS or "\0" in (text := decode(data, name)):
                raise InputError(
                    tr(
                        "{file} is in a format that cannot be read, or holds data that is not "
                        "text. Save a copy as PDF, Word (.docx), EPUB or plain text and choose "
                        "that.",
                        file=name,
                    )
                )
            document = Document(_EMBEDDED_PICTURE.sub("", text))
    if not (text := tidy(document.text)):
        raise InputError(tr("{file} holds no text. Choose another file.", file=name))
    return dataclasses.replace(document, text=text)


def _read_all(files: dict[str, bytes], on_progress: Progress) -> Document:
    documents, faults = [], []
    for done, (name, data) in enumerate(files.items(), start=1):
        try:
            documents.append(_read(data, name, unwatched))
        except InputError as error:
            faults.append(error)
        on_progress(done, len(files))
    if not documents:
        raise faults[0]
    notes = [note for document in documents for note in document.notes]
    notes += [tr("A file was left out: {cause}", cause=fault) for fault in faults]
    paged = documents if all(document.pages for document in documents) else []
    return Document(
        "\n\n".join(document.text for document in documents),
        sum(document.pages for document in paged),
        sum(document.picture_pages for document in paged),
        tuple(notes),
    )


def folder_contents(folder: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    size = entries = 0
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = filter(_is_visible, subfolders)
        entries += len(subfolders) + len(names)
        for path in (Path(parent, name) for name in names if _is_visible(name)):
            if path.suffix.lower() in SUFFIXES + _OTHER_DOCUMENTS and path.is_file():
                data = files[path.relative_to(folder).as_posix()] = _contents(path)
                size += len(data)
                _check_folder(folder, size, entries)
        _check_folder(folder, size, entries)
    if not files:
        raise InputError(
            tr(
                "{folder} holds no PDF, Word, EPUB, Markdown or text files. Choose another folder.",
                folder=folder.name,
            )
        )
    return {name: files[name] for name in sorted(files, key=_chapter_order)}


def _check_folder(folder: Path, size: int, entries: int) -> None:
    if size > limits.DOCUMENT_BYTES or entries > _FOLDER_ENTRIES:
        raise InputError(
            tr(
                "{folder} is past the limit of {mb} MB of documents or {files:,} files. Choose a "
                "smaller folder.",
                folder=folder.name,
                mb=limits.DOCUMENT_BYTES // limits.MB,
                files=_FOLDER_ENTRIES,
            )
        )


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))  # ~$ marks a file that Word has open


def _chapter_order(name: str) -> tuple[str, str]:
    """Chapter 2 comes before chapter 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold()), name
