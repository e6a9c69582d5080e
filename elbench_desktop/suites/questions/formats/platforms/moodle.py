"""Moodle XML."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from xml.etree.ElementTree import Element

from elbench_desktop.core.archives import XmlStream
from elbench_desktop.core.inventory import Hints, Question, Reading
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.platforms import qti, scored
from elbench_desktop.suites.questions.formats.platforms.html_text import element_text
from elbench_desktop.suites.questions.formats.platforms.moodle_text import moodle_text
from elbench_desktop.suites.questions.formats.platforms.quiz_xml import open_quiz
from elbench_desktop.suites.rows import BadRow, needs_media

_CONTEXT = re.compile(r"^\$\w+\$(?:/top(?=/|$))?/?")
_LEVEL = re.compile(r"(?:[^/]|//)+")  # a doubled slash is part of a name
_WILDCARD = re.compile(r"(?<!\\)\*")
_KINDS = ("multichoice", "multichoiceset", "truefalse", "shortanswer", "numerical", "essay")
_STYLES = {"plain_text": "plain", "markdown": "markdown", "moodle_auto_format": "moodle"}


def read(data: bytes, name: str, hints: Hints) -> Iterator[Found | Reading]:
    with open_quiz(data, name) as quiz:
        yield from _questions(quiz)
        if quiz.root.find("question") is None:
            yield from qti.read_document(quiz)


def _questions(quiz: XmlStream) -> Iterator[Found | Reading]:
    topic = ""
    count = 0
    capitals_count = False
    for node in quiz.children(quiz.root):
        if node.tag != "question":
            continue
        if quiz.whole(node).get("type") == "category":
            path = _CONTEXT.sub("", _raw(node.find("category")))
            topic = " / ".join(level.replace("//", "/") for level in _LEVEL.findall(path))
            continue
        count += 1
        capitals_count |= node.findtext("usecase", "").strip() == "1"
        yield scored.attempt(partial(_question, node), count, _raw(node.find("name")), topic, "")
        node.clear()
    if capitals_count:
        warning = tr("Some short answers ask for exact capital letters. Here any capitals pass.")
        yield Reading(warnings=(warning,))


def _question(node: Element) -> Question:
    kind = node.get("type", "")
    if kind == "description":
        raise scored.not_a_question()
    if kind not in _KINDS:
        raise scored.unsupported(kind)
    if node.findtext("image", "").strip():  # as Moodle 1.9 attaches a picture
        raise needs_media()
    stem = node.find("questiontext")
    text = _text(stem, "html")
    if kind == "essay":
        return scored.essay(text, _text(node.find("graderinfo"), "html"))
    answers = [(a, scored.number(a.get("fraction", "0"))) for a in node.findall("answer")]
    if kind == "numerical":
        return _numerical(node, text, answers)
    if kind == "shortanswer":
        if any(_WILDCARD.search(_raw(answer)) for answer in scored.best(answers)):
            raise BadRow(tr("its answer has a * that stands for any text; spell the answers out"))
        return scored.short_answer(text, [(_raw(a).replace("\\*", "*"), m) for a, m in answers])
    if kind == "truefalse":
        sides = sorted(((_raw(a).capitalize(), mark) for a, mark in answers), reverse=True)
        return scored.choice(text, sides, several=False)
    inherited = "html" if stem is None else stem.get("format", "html")
    single = node.findtext("single", "").strip().lower() not in ("false", "0")
    options = [(_text(answer, inherited), mark) for answer, mark in answers]
    return scored.choice(text, options, several=kind == "multichoiceset" or not single)


def _numerical(node: Element, text: str, answers: list[tuple[Element, Decimal]]) -> Question:
    spans = [
        (scored.number(_raw(a)), abs(scored.number(a.findtext("tolerance", "").strip() or "0")))
        for a in scored.best(answers)
    ]
    for unit in node.iter("unit"):
        name = unit.findtext("unit_name", "").strip()
        if text and name and scored.number(unit.findtext("multiplier", "1")) == 1:
            text += f"\n({name})"  # Moodle offers it beside the answer box; the key is in it
            break
    return scored.numeric(text, spans)


def _raw(node: Element | None) -> str:
    inner = None if node is None else node.find("text")
    return "" if inner is None else "".join(inner.itertext()).strip()


def _text(node: Element | None, default_format: str) -> str:
    inner = None if node is None else node.find("text")
    if node is None or inner is None:
        return ""
    if len(inner):  # HTML typed in without escaping
        return element_text(inner)
    style = _STYLES.get(node.get("format", default_format), "html")
    return moodle_text((inner.text or "").strip(), style)
