"""QTI 1.2 items: their text, their type and their place."""

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from elbench_desktop.core.archives import XmlStream
from elbench_desktop.core.inventory import Question, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.platforms import qti1_keys, scored
from elbench_desktop.suites.questions.formats.platforms.html_text import (
    BLANK,
    element_text,
    html_as_text,
)
from elbench_desktop.suites.rows import BadRow, needs_media

_RESPONSES = {"response_lid", "response_str", "response_num", "response_xy", "response_grp"}
_MEDIA = {"matimage", "mataudio", "matvideo", "matapplet", "matapplication", "render_hotspot"}
_TEXTS = {"mattext", "matemtext", "mat_formattedtext"}
_ELSEWHERE = {"sourcebank_ref", "bankentry_item", "itemref", "sectionref"}
_TYPE_FIELDS = ("question_type", "cc_profile", "qmd_questiontype", "bbmd_questiontype")
_UNSUPPORTED = ("calculated", "arithmetic", "matching", "ordering", "categorization", "upload")
_GAPS = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")


class _Item(Struct, gc=False):
    """What is kept of an item until the file ends, since its passage may come after it."""

    ident: str
    title: str
    shown: tuple[Element, ...]  # it may be another's passage; dropped once `stem` says the same
    passage_ident: str = ""
    stem: str | None = None
    question: Question | None = None
    problem: str = ""


def read_items(xml: XmlStream, file: str) -> Iterator[Found]:
    root = xml.root
    kept = {node: _kept(node) for node in xml.take(root, "item")}
    items = {item.ident: item for item in kept.values()}
    banks = {bank.get("ident", "") for bank in root.iter("objectbank")}
    count = 0
    for node, topic, passages in _walk(root, "", ()):
        if node.tag == "item":
            count += 1
            build = partial(_with_passages, kept[node], passages, items)
            yield scored.attempt(build, count, kept[node].title, topic, file)
        elif (node.text or "").strip() not in banks:
            yield Skipped(
                ", ".join(filter(None, (file, topic))) or node.tag,
                tr("it draws on a separate question bank; only banks in the export are imported"),
            )


def _walk(
    parent: Element, topic: str, passages: tuple[Element, ...]
) -> Iterator[tuple[Element, str, tuple[Element, ...]]]:
    if parent.tag in ("assessment", "objectbank", "section"):
        title = parent.get("title") or _metadata(parent.find("qtimetadata")).get("bank_title", "")
        if title and not (topic and title.lower() in ("main", "root", "group", "section")):
            topic = f"{topic} / {title}" if topic and topic != title else title
        passages += tuple(parent.findall("presentation_material"))
    for node in parent:
        if node.tag == "item" or node.tag in _ELSEWHERE:
            yield node, topic, passages
        else:
            yield from _walk(node, topic, passages)


def _metadata(node: Element | None) -> dict[str, str]:
    if node is None:
        return {}
    fields = {child.tag: child.text or "" for child in node}
    for field in node.iter():
        if label := field.findtext("fieldlabel"):
            fields[label.strip()] = field.findtext("fieldentry", "").strip()
    return fields


def _with_passages(item: _Item, passages: tuple[Element, ...], items: dict[str, _Item]) -> Question:
    if item.passage_ident and item.passage_ident not in items:
        raise BadRow(tr("the passage that it belongs to is not in the file"))
    if item.stem is None:
        raise BadRow(item.problem)
    texts = list(map(_text, passages))
    if item.passage_ident:
        other = items[item.passage_ident]
        texts += map(_text, other.shown) if other.shown else [other.stem or ""]
    if item.question is None:
        raise BadRow(item.problem)
    return replace(item.question, question="\n\n".join(filter(None, (*texts, item.stem))))


def _kept(node: Element) -> _Item:
    kept = _Item(node.get("ident", ""), node.get("title", ""), tuple(node.findall("presentation")))
    try:
        kept.question = _question(node, kept)
    except BadRow as problem:
        kept.problem = str(problem)
    return kept


def _question(item: Element, kept: _Item) -> Question:
    metadata = _metadata(item.find("itemmetadata"))
    kind = next((metadata[field].lower() for field in _TYPE_FIELDS if field in metadata), "")
    if any(word in kind for word in _UNSUPPORTED):
        raise scored.unsupported(kind.removesuffix("_question").replace("_", " "))
    shown = item.find("presentation")
    responses = [] if shown is None else [n for n in shown.iter() if n.tag in _RESPONSES]
    if shown is None or not responses:
        raise scored.not_a_question()
    if len(responses) > 1:
        raise scored.several_parts()
    response = responses[0]
    if response.tag == "response_xy":
        raise needs_media()
    if response.tag == "response_grp" or response.get("rcardinality") == "Ordered":
        raise scored.unsupported("ordering")
    kept.passage_ident = metadata.get("parent_stimulus_item_ident", "")
    if kind in _GAPS:  # Canvas names the gap inside the response and marks it as [name]
        gap = response.findtext("material/mattext", "")
        kept.stem = "\n".join(map(_text, shown.findall("material"))).replace(f"[{gap}]", BLANK)
    else:
        kept.stem, kept.shown = _text(shown), ()
    return _answered(item, response, kind, kept.stem)


def _answered(item: Element, response: Element, kind: str, text: str) -> Question:
    rules = qti1_keys.rules(item)
    if response.find(".//render_choice") is not None:
        labels = list(response.iter("response_label"))
        several = response.get("rcardinality", "").lower() == "multiple"
        marks = qti1_keys.option_marks(rules, [n.get("ident", "") for n in labels], several)
        options = list(zip(map(_text, labels), marks, strict=True))
        if kind == _GAPS[0]:  # the options are the spellings that Canvas accepts
            return scored.short_answer(text, [(option, max(marks)) for option, _ in options])
        return scored.choice(text, options, several=several)
    if response.tag == "response_lid":
        raise scored.unsupported(kind or "slider")
    box = next(response.iter("render_fib"), response).get("fibtype", "String").lower()
    if "essay" in kind or not (rules or box != "string" or "short_answer" in kind or "fib" in kind):
        return scored.essay(text, "\n".join(map(_text, item.iter("solutionmaterial"))))
    if "numeric" in kind or response.tag == "response_num" or box != "string":
        return scored.numeric(text, qti1_keys.spans(rules))
    return scored.short_answer(text, qti1_keys.accepted(rules))


def _text(node: Element) -> str:
    pieces = [piece for piece in _pieces(node) if piece]
    if pieces and pieces[-1] is BLANK:  # an answer box after the question is no gap in it
        pieces.pop()
    return "\n".join(pieces).replace(f"\n{BLANK}\n", f" {BLANK} ")


def _pieces(parent: Element) -> Iterator[str]:
    for node in parent:
        tag = node.tag
        if tag in _TEXTS:
            if node.get("uri") and not node.text:
                raise needs_media()
            if len(node):
                yield element_text(node)
            elif "html" in node.get("texttype", "") or tag == "mat_formattedtext":
                yield html_as_text(node.text or "")
            else:
                yield (node.text or "").strip()
        elif tag in _MEDIA or tag in ("matref", "material_ref"):
            raise needs_media()
        elif tag == "response_label":
            if parent.tag == "render_fib":
                yield BLANK
        elif tag != "altmaterial":
            yield from _pieces(node)
