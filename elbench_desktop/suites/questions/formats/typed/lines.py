"""What one line of a typed test can be: a numbered question, options, an answer or a heading."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from elbench_desktop.core.language import tr

NUMBER = re.compile(
    r"(?:(?:Q|Question) ?(?=\d)|第(?=\d+题))(?P<named>\d{1,6})(?!\d)题?[.:：．、)]?\s*"
    r"|(?P<open>[(（])?(?P<plain>\d{1,6}) ?(?P<end>[.．、)）]|[:：](?!\d)|\t)\s*",
    re.IGNORECASE,
)
ANSWER = re.compile(
    r"(?:(?:(?:the )?(?:correct|right|model|sample) )?(?:answers?|ans\.?|key)(?:\(s\))?"
    r"(?: is)? ?(?:[:：=]|[-–] |(?<= )(?=(?-i:[A-H])\.?$))|correct ?:"
    r"|[【\[](?:正确|参考|标准)?答案[】\]][:：]?|(?:正确|参考|标准)?答案?[是为]? ?[:：])\s*",
    re.IGNORECASE,
)
_LATE_ANSWER = re.compile(r"(?<=\s)(?:Answer|ANSWER|Ans) ?:|【答案】|(?:正确|参考|标准)?答案[:：]")
NOTE = re.compile(
    r"(?:explanation|feedback|rationale|solution|difficulty|points|(?:答案)?解析|难度|分值|知识点)"
    r" ?[:：]|【(?:解析|详解|分析|点睛|点评|考点|解答|难度|知识点)】",
    re.IGNORECASE,
)
HEADING = re.compile(
    r"#{1,6} +|(?:topic|主题) ?[:：]\s*|[一二三四五六七八九十]{1,3}[、．.]\s*"
    r"|(?=(?:section|part|unit|chapter) (?:\d+|[A-Z]|[IVX]+)\b"
    r"|第[一二三四五六七八九十\d]+(?:部分|单元|章|节))",
    re.IGNORECASE,
)
_LABEL = r"(?P<star>\* ?)?[(（]?(?P<letter>[A-Za-zＡ-Ｈ])(?P<end>[.．、:：)）])"
_FIRST_OPTION = re.compile(rf"(?![ei]\.[ge]\.){_LABEL}")
_LATER_OPTION = re.compile(rf"(?<![A-Za-z(（、]){_LABEL}")
_RULE = re.compile(r"[-_=*.…— ]{3,}")
_STEM_END = tuple("?？:：)）_。\t")


class Line(Struct, frozen=True, gc=False):
    text: str
    number: int
    paragraph: bool = False  # from Word, where a line never ends just because it is full
    heading: bool = False
    stress: str = ""  # as in word.Paragraph
    lost: str = ""
    row: bool = False  # of a table of data

    @property
    def where(self) -> str:
        if self.paragraph:
            return tr("paragraph {number}", number=self.number)
        return tr("line {number}", number=self.number)

    def part(self, start: int, end: int | None = None) -> "Line":
        """That stretch, without white space around it."""
        text = self.text[start:end]
        bare = text.strip()
        if len(bare) == len(self.text):
            return self
        start += len(text) - len(text.lstrip())
        stress = self.stress[start : start + len(bare)]
        return Line(bare, self.number, self.paragraph, self.heading, stress, self.lost, self.row)

    @property
    def stressed(self) -> bool:
        """All of it is bold or highlighted."""
        marks = zip(self.text, self.stress, strict=False)
        return "*" in self.stress and all(mark == "*" or not sign.isalnum() for sign, mark in marks)


Option = tuple[str, bool, Line]  # its letter, whether an asterisk leads it, and its text


def tidied(lines: Iterable[Line]) -> Iterator[tuple[Line, bool]]:
    """The lines that hold something, each with whether it stands apart from the one before."""
    apart = True
    for line in lines:
        if "\xa0" in line.text:
            line = replace(line, text=line.text.replace("\xa0", " "))
        bare = line.text.strip()
        if not line.lost and (not bare or _RULE.fullmatch(bare)):
            apart = True
            continue
        late = _LATE_ANSWER.search(line.text)
        if late and (NUMBER.match(bare) or first_letter(line.part(0))):
            yield line.part(0, late.start()), apart or line.paragraph
            yield line.part(late.start()), False
        else:
            yield line, apart or line.paragraph
        apart = False


def first_letter(line: Line) -> str:
    label = _FIRST_OPTION.match(line.text)
    return _letter(label) if label else ""


def options_in(line: Line, following: Line) -> list[Option]:
    """The options of a line that starts with one."""
    first = _FIRST_OPTION.match(line.text)
    if not first:
        return []
    labels = [first]
    for label in _LATER_OPTION.finditer(line.text, first.end()):
        before = line.text[labels[-1].end() : label.start()]
        step = ord(label["letter"]) - ord(labels[-1]["letter"])
        in_columns = step > 1 and before.endswith(("\t", "  ", "\u3000"))
        if (
            (step == 1 or in_columns)
            and (label["end"] == first["end"] or before.endswith(("\t", "  ")))
            and before.strip()
            and label.end() < len(line.text)
            and _letter(label) != first_letter(following)
        ):
            labels.append(label)
    ends = [*(label.start() for label in labels[1:]), None]
    return [
        (_letter(label), bool(label["star"]), line.part(label.end(), end))
        for label, end in zip(labels, ends, strict=True)
    ]


def start_of_options(line: Line, following: Line) -> int | None:
    """Where options begin on the line of the question itself."""
    if first_letter(following) == "A":
        return None
    starts = [at.start() for at in _LATER_OPTION.finditer(line.text) if _letter(at) == "A"]
    for start in reversed(starts[-3:]):
        before = line.text[:start]
        count = len(options_in(line.part(start), following)) + bool(first_letter(following))
        after_question = before.rstrip(" \u3000").endswith(_STEM_END)
        if before.strip() and count >= (2 if after_question else 3):
            return start
    return None


def _letter(label: re.Match[str]) -> str:
    return normalize("NFKC", label["letter"]).upper()
