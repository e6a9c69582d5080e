"""Which row holds a sheet's headings, and what each column is for."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice, zip_longest

from msgspec import Struct

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import COLUMN_ROLES, Hints
from elbench_desktop.core.language import tr
from elbench_desktop.suites.workbooks.grid import Sheet, column_letter

_HEADINGS = {
    "question": r"(?:quiz |the )?questions?(?: text| stem)?|q|stem|prompt|problem|statement"
    r"|题目|题干|问题|试题|(?:题目|试题)内容|題目|題幹|問題|frage|pregunta",
    "option": r"(?:(?:option|choice|answer|answer option|opt|选项|選項|答案) ?)?[a-z]"
    r"|(?:option|choice|answer|answer option|opt|选项|選項) ?\d\d?|[a-z] ?选项|选项[一二三四五六]",
    "options": r"options?|choices?|answer (?:options|choices)|possible answers|选项|選項|备选答案",
    "wrong_option": r"(?:(?:wrong|incorrect)(?: answer| option)?|distractor|干扰项|错误答案) ?\d?",
    "answer": r"(?:correct|right)(?: ?(?:answers?|options?|choices?|letter))?|answers?|ans|key"
    r"|(?:model|expected|reference|accepted) answers?|answer key"
    r"|(?:正确|正確|参考|标准)?答案|正确选项|antwort|respuesta|réponse",
    "type": r"(?:question |item )?type|kind|题型|題型|(?:题目|试题)?类型",
    "topic": r"topics?|subject|category|unit|chapter|strand|theme|tags?"
    r"|主题|知识点|学科|科目|章节|分类|类别|单元",
    "tolerance": r"tolerance|margin(?: of error)?|±|\+/-|(?:允许)?误差|容差",
    "rubric": r"rubric|mark(?:ing)? (?:scheme|notes|guide)|criteria|评分(?:标准|要点|细则)",
    "passage": r"passage|context|reading|reading text|source text|(?:阅读)?材料",
    "picture": r"(?:image|picture|figure|diagram)(?: link| url)?|图片|配图",
    "id": r"(?:question |item )?id",
    "instruction_id_list": r"instruction id list",
    "kwargs": r"kwargs",
    "ignore": r"(?:question |q ?)?(?:#|no|number)|序号|题号|编号|time(?: limit| in seconds)?"
    r"|(?:answer )?explanation|feedback|notes?|points?|marks?|difficulty|(?:答案)?解析|分值|难度",
}
_HEADING = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _HEADINGS.items()))
_REMARK = re.compile(r"[(\[【]| [-–—] |\n(?=max|\()")
_PERSONAL = re.compile(
    r"(?:pupil|student|child|learner|parent|guardian|candidate)(?:'?s)?(?: ?(?:name|id|number))?"
    r"|(?:first|last|full|family|given) ?name|surname|forename|e-?mail(?: address)?|username"
    r"|date of birth|dob|birthday|(?:tele)?phone(?: number)?|home address|upn"
    r"|(?:学生|家长)?姓名|学生|学号|学籍号|身份证号?码?|出生日期|手机号?码?|(?:联系)?电话|邮箱|家庭住址"
)
_BESIDE_A_NAME = frozenset({"class", "score", "grade", "age", "gender", "form", "timestamp"})
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]{2,64}")
_KEY = re.compile(r"[A-Ha-h](?:[,; ]*[A-H])*")
_ROWS_SEARCHED = 50


class Layout(Struct, frozen=True):
    heading_row: int  # 0 for none
    last_heading_row: int
    headings: list[str]
    roles: list[str]

    def columns(self, role: str) -> list[int]:
        return [index for index, own in enumerate(self.roles) if own == role]

    def used(self) -> list[tuple[int, str]]:
        """Each column with its role. Options go by their headings, as the keys do."""
        options = self.columns("option")
        names = [_bare_heading(self.headings[index]) for index in options]
        if len({re.sub(r"[a-z]$|^[a-z](?= ?选)|\d+$", "", name) for name in names}) == 1:
            options = [i for _, _, i in sorted(zip(map(len, names), names, options, strict=True))]
        others = [
            (i, role) for i, role in enumerate(self.roles) if role not in ("option", "ignore")
        ]
        return others + [(index, "option") for index in options]

    @property
    def numbered_options(self) -> bool:
        return any(_bare_heading(self.headings[i]).endswith("1") for i in self.columns("option"))

    @property
    def quiz_game(self) -> bool:
        """The templates of Kahoot, Quizizz and Blooket, whose keys count from 1."""
        timed = {"time limit", "time in seconds"} & set(map(_bare_heading, self.headings))
        return self.numbered_options and bool(timed)


def _bare_heading(heading: str) -> str:
    text = unicodedata.normalize("NFKC", heading[:200]).casefold().removeprefix("(")
    return " ".join(_REMARK.split(text)[0].replace("_", " ").split()).strip(" .:*)")


def _role(heading: str) -> str:
    match = _HEADING.fullmatch(_bare_heading(heading))
    return (match.lastgroup or "") if match else ""


def heading_count(row: Sequence[str]) -> int:
    """How many cells are known headings; 0 if the row is not one of headings."""
    roles = [_role(cell) for cell in row]
    named = {role for role, cell in zip(roles, row, strict=True) if role and len(cell) > 1}
    if "question" in named or ("answer" in named and len(named) > 1):
        return sum(map(bool, roles))
    return len(roles) if {"question", "option"} <= set(roles) and len(roles) == 2 else 0


def personal_columns(sheet: Sheet) -> list[str]:
    """Headings such as a class list has, or the letters of columns of email addresses."""
    top = list(islice(sheet.rows.values(), _ROWS_SEARCHED))
    for row in top:
        names = set(map(_bare_heading, row))
        own = [cell for cell in row if _PERSONAL.fullmatch(_bare_heading(cell))]
        if "name" in names and (own or names & _BESIDE_A_NAME):
            own += [cell for cell in row if _bare_heading(cell) == "name"]
        if own and len(names) > 1 and not any(cell.endswith(("?", "？")) for cell in row[:1]):
            return own
        if heading_count(row):
            break
    emails = [i for row in top for i, cell in enumerate(row) if _EMAIL.fullmatch(cell)]
    return [column_letter(i) for i in sorted(set(emails)) if emails.count(i) * 2 > len(top)]


def layout_of(sheet: Sheet, hints: Hints) -> Layout:
    top = dict(islice(sheet.rows.items(), _ROWS_SEARCHED))
    best = max(top, key=lambda number: heading_count(top[number]))
    guess = best if heading_count(top[best]) else 0
    first = hints.heading_row.get(sheet.name, hints.heading_row.get("", guess))
    headings, last = _headings(sheet, first)
    body = list(islice((row for n, row in sheet.rows.items() if n > last), _ROWS_SEARCHED))
    headings += [""] * (max(map(len, sheet.rows.values())) - len(headings))
    roles = _named_roles(headings, body) if first else []
    if not {"question", "answer"} & set(roles):
        roles = _roles_by_content(body, len(headings))
    for index in range(len(roles)):
        letter = column_letter(index)
        if role := hints.columns.get(f"{sheet.name}!{letter}") or hints.columns.get(letter):
            if role not in COLUMN_ROLES:
                names = ", ".join(COLUMN_ROLES)
                raise InputError(tr("A column must be one of: {roles}.", roles=names))
            roles[index] = role
    return Layout(first, last, headings, roles)


def _headings(sheet: Sheet, number: int) -> tuple[list[str], int]:
    """With the last row that they take up: “Options” may stand above A, B, C and D."""
    headings, below = list(sheet.rows.get(number, ())), sheet.rows.get(number + 1, ())
    labels = [cell for cell in below if cell and cell not in headings]
    if number and len(labels) > 1 and all(_role(cell) == "option" for cell in labels):
        return [low or high for high, low in zip_longest(headings, below, fillvalue="")], number + 1
    for top, left, _, right in sheet.merged:
        if top == number and left < len(headings) and _role(headings[left]) == "options":
            headings[left : right + 1] = [headings[left]] * min(right + 1 - left, 26)
    return headings, number


def _named_roles(headings: list[str], body: list[tuple[str, ...]]) -> list[str]:
    roles = [_role(heading) for heading in headings]
    if roles.count("options") > 1:
        roles = ["option" if role == "options" else role for role in roles]
    if roles.count("option") == 1:  # “Q” and “A”, or a stray letter
        roles[roles.index("option")] = "ignore" if "answer" in roles else "answer"
    if "answer" not in roles and "solution" in (names := list(map(_bare_heading, headings))):
        roles[names.index("solution")] = "answer"
    unnamed = [index for index, role in enumerate(roles) if not role]
    if "question" not in roles and "answer" in roles and unnamed:
        roles[max(unnamed, key=lambda index: _length(body, index))] = "question"
    questions, answers = (
        [index for index, own in enumerate(roles) if own == role] for role in ("question", "answer")
    )
    questions.sort(key=lambda index: -_length(body, index))
    answers.sort(key=lambda index: _bare_heading(headings[index]) in ("answer", "answers", "答案"))
    for index in questions[1:] + answers[1:]:
        roles[index] = "ignore"
    return [role or "ignore" for role in roles]


def _length(body: list[tuple[str, ...]], index: int) -> int:
    return sum(len(row[index]) for row in body if index < len(row))


def _roles_by_content(body: list[tuple[str, ...]], width: int) -> list[str]:
    """The question, then any options, then the key."""
    rows = [row for row in body if sum(map(bool, row)) > 1] or body
    cells = [[row[i] for row in rows if i < len(row) and row[i]] for i in range(width)]
    used = [i for i in range(width) if cells[i]]
    worded = [i for i in used if not all(cell.rstrip(".").isdecimal() for cell in cells[i])]
    roles = ["ignore"] * width
    if worded:
        asking = [i for i in worded if any(cell.endswith(("?", "？")) for cell in cells[i])]
        question = (asking or worded)[0]
        later = [i for i in used if i > question]
        keys = [i for i in later[2:] if all(map(_KEY.fullmatch, cells[i]))] or later
        roles[question] = "question"
        if keys:
            between = [i for i in later if i < keys[-1]]
            if len(between) == 1:  # more likely an answer and a remark than one option
                keys, between = between, []
            roles[keys[-1]] = "answer"
            for index in between:
                roles[index] = "option"
    return roles
