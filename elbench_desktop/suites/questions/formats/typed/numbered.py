"""Numbered questions as teachers type them, in English or Chinese, in text or in Word."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Literal

from msgspec.structs import replace

from elbench_desktop.core.language import tr
from elbench_desktop.suites.languages import CHINESE
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.typed import lines as typed
from elbench_desktop.suites.questions.formats.typed.answer_key import KEY_HEADING, apply_key
from elbench_desktop.suites.questions.formats.typed.between import Between, starts_passage
from elbench_desktop.suites.questions.formats.typed.drafts import Draft, finished, names_picture
from elbench_desktop.suites.questions.formats.typed.lines import Line

_Part = Literal["", "stem", "options", "answer", "notes"]

_NOTHING = Line("", 0)


def read_lines(lines: Iterable[Line]) -> Iterator[Found]:
    paper = _Paper()
    for (line, apart), (following, _) in pairwise(chain(typed.tidied(lines), [(_NOTHING, True)])):
        paper.add(line, following, apart=apart)
    paper.end_key()
    paper.between.drop()
    yield from finished(paper.drafts)
    yield from paper.between.skipped


class _Paper:
    """Sorts lines into questions. A `_take_` method says whether the line was of its kind."""

    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.between = Between()
        self._draft = Draft(_NOTHING)
        self._part: _Part = ""  # of the open question; empty between questions
        self._style = ""  # how its number is written
        self._tight = False  # no space follows its number
        self._inner = 0  # how far a list inside it has counted
        self._key: list[Line] | None = None  # the lines of the answer key that is being read
        self._keyed = 0  # questions before this have had their answer key

    def add(self, indented: Line, following: Line, *, apart: bool) -> None:
        line, following = indented.part(0), following.part(0)
        if self._key is not None:
            if not (typed.NUMBER.match(line.text) and typed.first_letter(following) == "A"):
                self._key.append(line)
                return
            self.end_key()
        if line.row or not line.text:
            self._take_text(line, following, apart=apart)
        elif not (
            self._take_option(line, following)
            or self._take_number(line, following)
            or self._take_key_heading(line, following)
            or self._take_answer(line)
        ):
            self._take_text(indented if self._part == "stem" else line, following, apart=apart)

    def end_key(self) -> None:
        if self._key is not None:
            self.between.skipped += apply_key(self._key, self.drafts[self._keyed :])
            self._keyed = len(self.drafts)
            for line in self._key[-1:]:
                if line.heading or typed.HEADING.match(line.text):
                    self.between.add_heading(line)
        self._key = None

    def _open(self, line: Line, number: int | None) -> None:
        previous, self._draft = self._draft, Draft(line, number)
        self._draft.stem, self._draft.lost = [line.text], line.lost
        self.between.settle(previous, self._draft)
        self.drafts.append(self._draft)
        self._part, self._inner = "stem", 0

    def _open_unnumbered(self) -> None:
        if lines := self.between.take_stem():
            self._open(replace(lines[0], text="\n".join(line.text for line in lines)), None)
            self._draft.lost = next((line.lost for line in lines if line.lost), self._draft.lost)

    def _take_number(self, line: Line, following: Line) -> bool:
        label = typed.NUMBER.match(line.text)
        if not label:
            return False
        number, last = int(label["named"] or label["plain"]), self._draft.number or 0
        style = "Q" if label["named"] else (label["open"] or "") + label["end"]
        style = style.translate(str.maketrans("．、（）", "..()"))
        rest = line.part(label.end())
        if label[0].endswith(".") and rest.text[:1].isdigit():  # 2.5, or question 2 about a 5
            awaited = self._part != "stem" and number == last + 1
            if not (awaited and (CHINESE.search(rest.text) or (last and self._tight))):
                return False
        if self._is_inner(number, style, rest):
            self._inner = number
            if self._part == "stem":
                self._draft.stem.append(line.text)
                self._draft.note_loss(line.lost)
            elif self._part == "answer":
                self._draft.answer.append(line.text)
            return True
        if line.heading and rest.text[-1:] not in ".?。？" and typed.NUMBER.match(following.text):
            self.between.add_heading(rest)
            self._part = ""
            return True
        start = typed.start_of_options(rest, following)
        self._open(rest.part(0, start), number)
        self._style, self._tight = style, label[0].endswith(".")
        if start is not None:
            self._take_option(rest.part(start), following)
        return True

    def _is_inner(self, number: int, style: str, rest: Line) -> bool:
        """Whether the number is that of a statement, step or part inside the open question."""
        if self._part in ("", "options") or self._draft.number is None:
            return False
        if style != self._style and (number == self._inner + 1 or style == "()"):
            return number != self._draft.number + 1 or style == "()" or self._inner > 0
        if number != self._inner + 1 or rest.text.endswith(("?", "？")):
            return False
        if self._part == "stem":
            if number == self._draft.number + 1 and not self._draft.stem[0].endswith((":", "：")):
                return "?" in self._draft.stem[0] or bool(CHINESE.search(rest.text))
            return True
        unanswered = self._part == "answer" and not self._draft.answer[0]
        return unanswered and number != self._draft.number + 1

    def _take_option(self, line: Line, following: Line) -> bool:
        options = typed.options_in(line, following)
        if not options or self._part == "notes":
            return False
        if not (self._part == "options" or (self._draft.options and not self._part)):
            alone = len(options) == 1 and not typed.first_letter(following)
            stray = options[0][0] not in "AB" or (alone and not following.lost and not line.lost)
            if stray and (options[0][0] != "A" or self._part != "stem"):
                return False
        if self._part == "answer" and (
            self._draft.options or not re.fullmatch("[A-H]+", self._draft.answer[0])
        ):
            return False
        if not self._part and options[0][0] == "A":
            if not self.between.waiting:
                return False
            self._open_unnumbered()
        elif not self._part:
            if not self._draft.options:
                return False
            self._resume()
        draft, self._part = self._draft, "options"
        draft.note_loss(line.lost)
        for letter, starred, text in options:
            if letter in draft.options:
                draft.doubt = tr("it has two options lettered {letter}", letter=letter)
            draft.options[letter] = text
            draft.starred += letter * starred
        return True

    def _resume(self) -> None:
        """More of the last question follows, so the text that seemed to end it belongs to it."""
        for line in self.between.take_all():
            self._continue_option(line)

    def _continue_option(self, line: Line) -> None:
        letter, last = self._draft.options.popitem()
        self._draft.options[letter] = replace(last, text=f"{last.text}\n{line.text}".strip())
        self._draft.note_loss(line.lost)

    def _take_key_heading(self, line: Line, following: Line) -> bool:
        heading = KEY_HEADING.match(line.text)
        if not heading or (not self.drafts and line.number < 3):  # there it is the title
            return False
        rest = line.part(heading.end())
        if self._part and typed.ANSWER.match(line.text):  # it may be just this question's answer
            first = re.match(r"1(?!\d|\.\d)", rest.text or following.text)
            if not first or any(draft.answer for draft in self.drafts[-3:]):
                return False
        self.between.drop()
        self._key, self._part = [rest], ""
        return True

    def _take_answer(self, line: Line) -> bool:
        may_be_note = self._part != "stem" or line.text.lower().startswith(
            ("solution", "【", "解析")
        )
        if self._part and may_be_note and typed.NOTE.match(line.text):
            self._part = "notes"
            return True
        label = typed.ANSWER.match(line.text)
        if not label:
            return False
        if not self._part and self._draft.options and not self._draft.answer:
            self._resume()
        elif not self._part:
            if not self.between.waiting:
                return False
            self._open_unnumbered()
        draft, text = self._draft, line.text[label.end() :]
        if draft.answer and draft.answer != [text]:
            draft.doubt = tr("it is given two different answers")
        note = typed.NOTE.search(text)
        draft.answer = [text[: note.start() if note else None]]
        draft.note_loss(line.lost)
        self._part, self._inner = "notes" if note else "answer", 0
        return True

    def _take_text(self, line: Line, following: Line, *, apart: bool) -> None:
        draft, part, text = self._draft, self._part, line.text.strip()
        before_options = typed.first_letter(following) == "A"
        if not text and part == "options" and not typed.NUMBER.match(following.text):
            draft.note_loss(line.lost)
            return
        awaited = part == "stem" and draft.stem[-1][-1:] in ":："
        bold = line.stressed and not (line.row or awaited or text.endswith((":", "：", "。")))
        titled = line.heading or typed.HEADING.match(text) or bold
        inside = part == "stem" and not typed.NUMBER.match(following.text) and not line.heading
        brief = line.heading or (len(text) < 80 and not text.endswith(("?", "？", ".")))
        placed = not before_options and (not inside or self._leads_section(line))
        if titled and text and brief and placed:
            self.between.add_heading(line)
            self._part = ""
            return
        if part == "stem" and not (starts_passage(text) and apart and draft.stem[0]):
            start = typed.start_of_options(line, following)
            if not text and typed.NUMBER.match(following.text) and not names_picture(draft):
                self.between.add(line)  # it may be the next question's picture
                return
            draft.stem.append(line.text[:start].rstrip())
            draft.note_loss(line.lost)
            if start is not None:
                self._take_option(line.part(start), following)
        elif part == "options" and not apart and not before_options and text[:1].islower():
            self._continue_option(line)
        elif part == "answer" and self._answer_goes_on(line, following, apart):
            draft.answer.append(text)
            draft.note_loss(line.lost)
        elif part != "notes" or starts_passage(text) or (before_options and apart):
            if part == "options" and not apart and typed.NUMBER.match(following.text):
                draft.doubt = tr("the line after its last option may or may not be part of it")
            self.between.add(line)
            self._part = ""

    def _leads_section(self, line: Line) -> bool:
        """Inside a question, “Part A” is one of its parts."""
        return bool(typed.HEADING.match(line.text)) and not line.text.lower().startswith("part")

    def _answer_goes_on(self, line: Line, following: Line, apart: bool) -> bool:
        so_far = self._draft.answer[-1]
        if not so_far:
            return True
        if self._draft.options or typed.first_letter(following) == "A" or starts_passage(line.text):
            return False
        if typed.ANSWER.match(following.text):
            return False
        return not apart or (line.paragraph and len(so_far) > 20)
