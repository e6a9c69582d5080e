"""QTI files and packages, among them Canvas exports and Common Cartridges."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from elbench_desktop.core.archives import Archive, XmlStream
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import Hints, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.platforms import qti1, qti2
from elbench_desktop.suites.questions.formats.platforms.quiz_xml import open_quiz

_OUTSIDE = re.compile(r"/|[A-Za-z]:|\.\.(?:/|$)")
_DOCUMENTS = (".xml", ".qti", ".dat")


def read(data: bytes, name: str, hints: Hints) -> Iterator[Found]:
    if name.lower().endswith(".xml"):
        with open_quiz(data, name) as xml:
            yield from read_document(xml)
    else:
        yield from _package(Archive(data, name))


def read_document(xml: XmlStream, file: str = "", topic: str = "") -> Iterator[Found]:
    root = xml.root
    if root.tag == "questestinterop":
        yield from qti1.read_items(xml, file)
        return
    items = list(xml.whole(root).iter("assessmentItem"))
    for number, item in enumerate(items, 1):
        yield qti2.read_item(item, number, topic, file)
    if root.tag == "qti-assessment-item":
        yield Skipped(file or root.tag, tr("it is in QTI 3; export it as QTI 2.1 or 1.2"))
    elif not items and not file:
        reason = tr(
            "it is not Moodle XML and holds no QTI questions; if it came in a zip, use that"
        )
        yield Skipped(root.tag, reason)


def _package(archive: Archive) -> Iterator[Found]:
    """Every document is read, since manifests leave some out."""
    names = [_within(archive, "", name) for name in archive.names()]
    names = [name for name in names if not re.search(r"(?:^|/)(?:__MACOSX/|\._)", name)]
    topics: dict[str, str] = {}
    for manifest in (name for name in names if posixpath.basename(name) == "imsmanifest.xml"):
        yield from _survey(archive, manifest, topics)
    # The order of a test where there is one, and else that of the archive.
    for name in dict.fromkeys([*topics, *names]):
        if name.lower().endswith((".zip", ".imscc")):
            yield Skipped(name, tr("it is an archive inside an archive; import it by itself"))
        elif name.lower().endswith(_DOCUMENTS) and not _is_reduced_copy(archive, name):
            if name not in archive:
                yield _missing(name)
            elif posixpath.basename(name) != "imsmanifest.xml":
                yield from _member(archive, name, topics.get(name, ""))


def _member(archive: Archive, name: str, topic: str) -> Iterator[Found]:
    data = archive.read(name)
    if name.lower().endswith(".dat") and b"questestinterop" not in data:
        return  # Blackboard's name for XML, but also anybody's for data
    try:
        with open_quiz(data, name) as xml:
            found = list(read_document(xml, name, topic))
    except InputError as problem:
        yield Skipped(name, str(problem))
        return
    if xml.root.tag == "quiz" and xml.root.find("question") is not None:
        yield Skipped(name, tr("it is Moodle XML; take it out of the archive and import it"))
    yield from found


def _survey(archive: Archive, manifest: str, topics: dict[str, str]) -> Iterator[Skipped]:
    """Notes the files that should hold questions, with the titles of their sections."""
    listed = []
    for resource in archive.xml(manifest).iter("resource"):
        kind = resource.get("type", "")
        nodes = (resource, *resource.findall("file"))
        links = [_link(archive, manifest, node) for node in nodes if node.get("href")]
        if not links or not kind.startswith("imsqti"):
            continue
        if links[0] not in archive and not links[0].lower().endswith(_DOCUMENTS):
            yield _missing(links[0])
        listed.append(links[0])
        if kind.startswith("imsqti_test") and links[0] in archive and links[0] not in topics:
            topics[links[0]] = ""
            for section in archive.xml(links[0]).iter("assessmentSection"):
                for item in section.findall("assessmentItemRef"):
                    topics[_link(archive, links[0], item)] = section.get("title", "")
    for name in listed:
        topics.setdefault(name, "")


def _missing(name: str) -> Skipped:
    return Skipped(name, tr("the archive lists this file but does not hold it"))


def _is_reduced_copy(archive: Archive, name: str) -> bool:
    """Canvas writes each quiz of a course twice, once without the types that only it knows."""
    folder, file = posixpath.split(name)
    if file != "assessment_qti.xml":
        return False
    course, quiz = posixpath.split(folder)
    full = posixpath.join(course, "non_cc_assessments", f"{quiz}.xml.qti")
    return full in archive and b"<item" in archive.read(full)


def _link(archive: Archive, source: str, node: Element) -> str:
    folder, href = posixpath.dirname(source), node.get("href", "")
    literal = _within(archive, folder, href)
    return literal if literal in archive else _within(archive, folder, unquote(href))


def _within(archive: Archive, folder: str, path: str) -> str:
    resolved = posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))
    if _OUTSIDE.match(resolved):
        raise InputError(
            tr(
                "{file} points outside its own folder ({path}), so it was not read. Nothing was "
                "changed. Export the questions again and choose that file.",
                file=archive.name,
                path=path[:80],
            )
        )
    return resolved
