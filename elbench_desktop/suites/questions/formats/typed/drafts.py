"""A typed question's key, and the checks that it came through whole."""

import re
from collections.abc import Iterator
from string import ascii_uppercase as LETTERS
from unicodedata import normalize

from msgspec import Struct

from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.choices import read_key, read_options, true_or_false
from elbench_desktop.suites.languages import CHINESE
from elbench_desktop.suites.questions.fields import read_question
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.typed.lines import Line
from elbench_desktop.suites.rows import BadRow, Row, needs_media

_PICTURES = r"(?:diagram|figure|picture|image|graph|map|photo(?:graph)?|chart|drawing)s?"
_NAMES_PICTURE = re.compile(rf"\b{_PICTURES}\b|\bshown\b|图")
_NEEDS_PICTURE = re.compile(
    rf"\b(?:{_PICTURES} (?:below|above|shown|opposite)|fig(?:ure|\.) ?\d"
    rf"|(?:look at|refer to|shown in) the {_PICTURES}\b)"
    r"|如图|(?<![以在])[下右左]图|[读看]图|图中所示"
)
_NAMES_LOOK = re.compile(
    r"\b(?:underlined|highlighted|in bold|in italics)\b|[划画]横?线[的部处]|加点"
)
_EXPECTS_OPTIONS = re.compile(r"following|of these|•|下列|以下|[(（]\s*[)）]")
_EXPECTS_TRUTH = re.compile(r"true|t/f|判断|[(（]\s*[)）]")
_KEY_IN_BRACKETS = re.compile(r"[(（]\s*+([A-H]{1,8}|[√×✓✗对错])\s*+[)）](?=[。.？?]?$)")
_LETTERS_FIRST = re.compile(
    r"\(?([A-Z](?:[,、 ]{0,2}[A-Z])*)(?:[.)。．]| ?[(（]| [-–—] |[，,]?\s*解析)"
)
_TRUTH = dict.fromkeys(("true", "t", "对", "正确", "√", "✓"), True)
_TRUTH |= dict.fromkeys(("false", "f", "错", "错误", "×", "✗"), False)


class Draft(Struct):
    start: Line
    number: int | None = None
    topic: str = ""
    passage: str = ""  # text that several questions share
    stem: list[str] = []
    options: dict[str, Line] = {}
    starred: str = ""
    answer: list[str] = []
    listed_key: str = ""  # from the answer key at the end
    lost: str = ""  # as in word.Paragraph
    doubt: str = ""  # why it cannot be trusted

    def note_loss(self, kind: str) -> None:
        self.lost = self.lost or kind


def finished(drafts: list[Draft]) -> Iterator[Found]:
    """Empties the list as it goes: freeing them all at once would hold up the window."""
    drafts.reverse()
    while drafts:
        yield _finished(drafts.pop())


def _finished(draft: Draft) -> Found:
    where = draft.start.where
    if draft.number is not None:
        where = tr("question {number}, {place}", number=draft.number, place=where)
    try:
        return where, read_question(_row(draft))
    except BadRow as problem:
        return Skipped(where, str(problem))


def names_picture(draft: Draft) -> bool:
    return bool(_NAMES_PICTURE.search(" ".join(draft.stem).lower()))


def loss(kind: str) -> BadRow:
    if kind == "picture":
        return needs_media()
    if kind == "struck":
        return BadRow(tr("part of it is crossed out; delete that part or restore it"))
    return BadRow(tr("it has an old-style equation or symbol; retype it with Insert > Equation"))


def _row(draft: Draft) -> Row:
    stem = "\n".join(draft.stem).strip()
    _check_whole(draft, f"{draft.passage} {stem}".lower())
    typed = "\n".join(draft.answer).strip()
    keys = [key for key in (typed, draft.listed_key) if key.strip("_.… \n")]
    inside = _KEY_IN_BRACKETS.search(stem)
    if inside and (inside[1] in _TRUTH or (draft.options and CHINESE.search(stem))):
        keys.append(inside[1])
        stem = f"{stem[: inside.start(1)]} {stem[inside.end(1) :]}"
    text = f"{draft.passage}\n\n{stem}" if draft.passage and stem else stem
    row: Row = {"question": text, "topic": draft.topic}
    if draft.options:
        return row | _choice(draft, keys)
    if not keys:
        return row
    if len({_TRUTH.get(key.lower(), key) for key in keys}) > 1:
        raise _two_answers()
    key, asked = keys[0], f"{draft.topic} {text}".lower()
    truth = _TRUTH.get(key.lower().rstrip(".。"))
    if truth is not None and (key not in "TtFf×" or inside or _EXPECTS_TRUTH.search(asked)):
        return row | true_or_false(stem, truth=truth)
    if truth is not None and not re.search(r"[?？_]", stem) and stem.endswith((".", "。")):
        return row | true_or_false(stem, truth=truth)
    if re.fullmatch(r"[A-H]{1,4}", key) and _EXPECTS_OPTIONS.search(asked):
        raise BadRow(tr("its answer is a letter, but no lettered options were found"))
    return row | {"answer": key}


def _check_whole(draft: Draft, text: str) -> None:
    if draft.lost:
        raise loss(draft.lost)
    if draft.doubt:
        raise BadRow(draft.doubt)
    if _NEEDS_PICTURE.search(text) and " | " not in text:  # a table may be called a chart
        raise needs_media()
    if _NAMES_LOOK.search(text):
        raise BadRow(tr("it points to underlined or marked words; put those in quotation marks"))


def _choice(draft: Draft, keys: list[str]) -> Row:
    texts = {letter: line.text for letter, line in draft.options.items()}
    starred = draft.starred or _starred(texts)
    options = read_options(texts)
    if len(options) < len(texts):
        raise BadRow(tr("option {number} is blank", number=len(options) + 1))
    found = {_letters(key, options) for key in keys}
    if 0 < len(starred) < len(options):
        found.add("".join(sorted(starred)))
    if not found:
        marked = [letter for letter, line in draft.options.items() if "*" in line.stress]
        if len(marked) != 1 or not draft.options[marked[0]].stressed:
            raise BadRow(tr("it has options but no clear answer; add a line such as “Answer: B”"))
        found.add(marked[0])
    if len(found) > 1:
        raise _two_answers()
    return {"choices": list(options), "answer": list(found.pop())}


def _starred(texts: dict[str, str]) -> str:
    """Takes off asterisks that mark the key, but not those of `A*`, `int*` or `*.txt`."""
    having = {letter: text for letter, text in texts.items() if "*" in text}
    bare = {letter: text.removesuffix(" *") for letter, text in having.items()}
    if len(having) == 1:
        bare = {
            letter: re.sub(r"^\* ?(?=\w)|(?:(?<=\w\w)|(?<=[\d.\u4e00-\u9fff ]))\*$", "", text)
            for letter, text in having.items()
        }
    if any("*" in text or text in texts.values() for text in bare.values()):
        return ""
    texts.update(bare)
    return "".join(bare)


def _letters(key: str, options: tuple[str, ...]) -> str:
    try:
        return read_key(key, options, several=None)
    except BadRow:  # the letter may be followed by its reason
        leading = _LETTERS_FIRST.match(normalize("NFKC", key))
        if not leading or re.search(r"\b(?:or|and) [A-H]\b|[或和][A-H]", key):
            raise
        letters = read_key(leading[1], options, several=None)
        rest = key[leading.end() :].strip(" ().（）")
        if rest in options and LETTERS[options.index(rest)] != letters:
            raise _two_answers() from None
        return letters


def _two_answers() -> BadRow:
    return BadRow(tr("it is given two different answers"))
