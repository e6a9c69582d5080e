"""The list of answers at the end of a typed test."""

import re
from collections import defaultdict
from collections.abc import Iterator

from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats.typed.drafts import Draft
from elbench_desktop.suites.questions.formats.typed.lines import ANSWER, HEADING, NOTE, NUMBER, Line

KEY_HEADING = re.compile(
    r"[#*【\s]{0,8}(?:[^:：.?]{0,40}(?:answer key|参考答案)|answers|key|mark scheme|solutions|答案)"
    r"(?:[与及和](?:试题)?解析)?[*】]{0,2}(?:$|[:：]\s*(?=$|1 ?[-–~～.．、)]))",
    re.IGNORECASE,
)
_RUN = re.compile(r"(?<!\d)(\d{1,6}) ?[-–—~～]{1,2} ?(\d{1,6})[.．、:：\s]*+((?:[A-H][ ,，、]?)++)")
_PAIR = re.compile(
    r"(\d{1,6})[-–.．、:：)）\s]*+([A-H]++|[a-h√×对错T]|True|False)(?:[.,;，；、\s]++|$|(?=\d))"
)
_NEXT = re.compile(r"(?<=[\s;；])(\d{1,6})(?:\.\s|[．、)])")

_Entry = tuple[int, list[str], Line]


def apply_key(lines: list[Line], drafts: list[Draft]) -> Iterator[Skipped]:
    """Gives each question its answer, and lists the answers that fit no question."""
    questions, answers = defaultdict(list), defaultdict(list)
    for draft in drafts:
        questions[draft.number].append(draft)
    for number, texts, line in _entries(lines):
        answers[number].append(("\n".join(texts).strip(), line))
    for number, given in answers.items():
        asked = questions[number]
        if not asked:
            reason = tr("the answer key has a number {number}, but no question does", number=number)
            yield Skipped(given[0][1].where, reason)
        elif len(asked) != len(given):  # where numbering restarts, only the order tells them apart
            for draft in asked:
                draft.doubt = tr("its number is used more than once, so its answer is uncertain")
        else:
            for draft, (text, line) in zip(asked, given, strict=True):
                draft.listed_key = text
                draft.note_loss(line.lost)


def _entries(lines: list[Line]) -> list[_Entry]:
    entries: list[_Entry] = []
    across: list[str] = []  # a table's row of question numbers
    going_on = False
    for line in lines:
        cells = re.split(r" \| |\t", line.text)
        found: list[tuple[int, str]] = []
        if across and len(cells) == len(across):
            found = [(int(n), c) for n, c in zip(across, cells, strict=True) if _is_number(n)]
            across = []
        elif _counts_up(cells[1:]):
            across = cells
        elif not NOTE.match(line.text):
            found = _numbered(line.text.replace(" | ", "\t"))
        if found:
            entries += [(number, [_bare(text)], line) for number, text in found]
            going_on = len(found) == 1
        elif across or line.heading or HEADING.match(line.text) or NOTE.match(line.text):
            going_on = False
        elif going_on and not re.fullmatch("[A-H]+", entries[-1][1][0]):
            number, texts, first = entries[-1]
            texts.append(_bare(line.text))
            entries[-1] = number, texts, line if line.lost else first
    return entries


def _numbered(text: str) -> list[tuple[int, str]]:
    if _RUN.match(text):
        found: list[tuple[int, str]] = []
        for first, last, run in _RUN.findall(text):
            letters = re.findall("[A-H]", run)
            if len(letters) == int(last) - int(first) + 1:
                found += enumerate(letters, start=int(first))
        return found + _numbered_singly(_RUN.sub("", text).strip())
    return _numbered_singly(text)


def _numbered_singly(text: str) -> list[tuple[int, str]]:
    if text and not _PAIR.sub("", text):
        return [(int(number), key) for number, key in _PAIR.findall(text)]
    label = NUMBER.match(text)
    if not label:
        return []
    number, start, found = int(label["named"] or label["plain"]), label.end(), []
    for later in _NEXT.finditer(text, start):
        if int(later[1]) == number + 1 and text[start : later.start()].strip():
            found.append((number, text[start : later.start()].rstrip(" \t,;，；")))
            number, start = number + 1, later.end()
    return [*found, (number, text[start:])]


def _bare(text: str) -> str:
    label = ANSWER.match(text := text.strip())
    return text[label.end() :] if label else text


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 7


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if _is_number(cell)]
    counted = len(numbers) == len(cells) > 1
    return counted and numbers == list(range(numbers[0], numbers[0] + len(cells)))
