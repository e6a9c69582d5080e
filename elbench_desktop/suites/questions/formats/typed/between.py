"""The text between typed questions: headings, instructions and passages that questions share."""

import re

from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats.typed.drafts import Draft, names_picture
from elbench_desktop.suites.questions.formats.typed.lines import HEADING, Line

_RANGE = re.compile(
    r"(?:\bquestions |[答成]第?(?:下[面列])? ?)(\d{1,6}) ?(?:[-–—~～至、]|to|and) ?(\d{1,6})", re.I
)
_PASSAGE = re.compile(
    r"read (?:the|this) (?:following )?(?:passage|text|poem|extract|story)|阅读", re.I
)
_FOR_PUPILS = re.compile(
    r"^(?:name|date|class|time(?: allowed)?|total|score)\b ?[:_]|^(?:姓名|班级|学号|考试时间|满分)"
    r"|\b(?:answer (?:all|each|every)|(?:circle|tick|choose|select) the (?:best|correct|right) "
    r"(?:answer|letter|option)|good luck|you have \d+ minutes|each question carefully)\b|答题卡",
    re.IGNORECASE,
)
_MARKS = re.compile(r"[(（][^()（）]{0,60}(?:marks?|points?|分)[^()（）]{0,60}[)）]$")
_SENTENCE_END = tuple('.:!?。：！？”"')
_LONGEST_HEADING = 60
_LONGEST_PASSAGE = 50_000  # it is copied into every question that shares it


def starts_passage(text: str) -> bool:
    return bool(_PASSAGE.match(text) or _RANGE.search(text))


class Between:
    def __init__(self) -> None:
        self.skipped: list[Skipped] = []
        self.waiting: list[Line] = []
        self._topic = self._passage = self._lost = ""
        self._last: int | None = None  # the last question that the passage is for

    def add(self, line: Line) -> None:
        if not (len(line.text) < 200 and _FOR_PUPILS.search(line.text)) or line.text[-1:] in "?？":
            self.waiting.append(line)

    def add_heading(self, line: Line) -> None:
        if starts_passage(line.text) and not HEADING.match(line.text):
            self.waiting.append(line)
        elif any(starts_passage(waiting.text) for waiting in self.waiting[:3]):
            self.waiting.append(line)  # the passage's own title
        else:
            self.drop()
            text = line.text.strip()
            label = HEADING.match(text)
            self._topic = _MARKS.sub("", text[label.end() if label else 0 :]).strip(" :：")
            self._passage = self._lost = ""

    def take_all(self) -> list[Line]:
        lines, self.waiting = self.waiting, []
        return lines

    def take_stem(self) -> list[Line]:
        """The last block of waiting lines, for a question that has no number."""
        start = len(self.waiting) - 1
        while start > 0 and self.waiting[start - 1].number == self.waiting[start].number - 1:
            start -= 1
        lines, self.waiting = self.waiting[start:], self.waiting[:start]
        return lines

    def drop(self) -> None:
        """Lists what could have been a question."""
        for line in self.take_all():
            if re.search(r"[?？]|^\d", line.text) or len(line.text) > _LONGEST_HEADING:
                reason = tr(
                    "this text belongs to no numbered question: “{text}”", text=line.text[:60]
                )
                self.skipped.append(Skipped(line.where, reason))

    def settle(self, previous: Draft, draft: Draft) -> None:
        """Gives a new question its topic, and whatever stands before it that it needs."""
        if any(not line.text for line in self.waiting) and not any(
            starts_passage(line.text) for line in self.waiting
        ):
            self._place_picture(previous, draft)
        lines = self.waiting
        if 0 < len(lines) < 3 and all(map(_could_be_heading, lines)):
            self.add_heading(lines[-1])
        elif len(lines) == 1 and lines[0].text.endswith(("?", "？")):
            self.drop()
        elif lines:
            self._passage = "\n".join(line.text for line in self.take_all()).strip()
            self._lost = next((line.lost for line in lines if line.lost), "")
            named = _RANGE.search(self._passage)
            self._last = int(named[2]) if named else None
        if self._last is not None and (draft.number or 0) > self._last:
            self._passage, self._lost, self._last = "", "", None
        draft.topic = self._topic
        draft.note_loss(self._lost)
        if len(self._passage) > _LONGEST_PASSAGE:
            draft.doubt = tr("the text before it is too long to be a passage")
        else:
            draft.passage = self._passage

    def _place_picture(self, previous: Draft, draft: Draft) -> None:
        """One between two questions is for whichever mentions it, or else may be for either."""
        lost = next(line.lost for line in self.waiting if not line.text)
        self.waiting = [line for line in self.waiting if line.text]
        for owner in [d for d in (previous, draft) if names_picture(d)] or [previous, draft]:
            owner.note_loss(lost)


def _could_be_heading(line: Line) -> bool:
    text = line.text
    plain = not (line.row or line.lost or starts_passage(text) or text.endswith(_SENTENCE_END))
    return plain and len(text) <= _LONGEST_HEADING
