"""What teachers type into one cell: a list of options, a type, a number."""

import re
import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase as LETTERS

from elbench_desktop.core.inventory import Ambiguity
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions.formats.sheets.keys import Unsettled
from elbench_desktop.suites.rows import BadRow, json_list
from elbench_desktop.suites.workbooks.grid import Number

_TYPES = {
    # “Multiple choice” is said of one right option and of several.
    "any_choice": "multiplechoice mc mcq quiz 选择 選擇",
    "choice": "choice singlechoice single 单选 单项选择 單選",
    "multi_choice": "multichoice multiselect multipleselect multipleresponse multipleanswers "
    "multipleanswer checkbox checkboxes selectall selectallthatapply 多选 多项选择 不定项选择 多選",
    "true_false": "truefalse trueorfalse tf yesno boolean 判断 是非 判斷",
    "math": "math maths number numeric numerical calculation 计算 数值",
    "short_text": "shorttext shortanswer short text fillintheblank fillintheblanks fillin 填空",
    "open": "open openended essay longanswer paragraph freetext 简答 问答 论述 作文 开放 解答",
    "ifeval": "ifeval",
}
_TYPE_OF = {name: kind for kind, names in _TYPES.items() for name in names.split()}
_LABEL = re.compile(r"(?:^|(?<=[\s;；|,，?？。:：)）]))[(（]?([A-Za-z])[.)）．、:：]")
_FULL_WIDTH = re.compile(r"[-－]?[０-９]+(?:[.．][０-９]+)?")
_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_COMMA = re.compile(r"[-+−]?(?:\d+|\d{1,3}(?:[. \xa0\u202f]\d{3})+),\d+(?: ?%|[eE][-+]?\d+)?")
_WITH_POINT = re.compile(r"[-+−]?(?:\d*|\d{1,3}(?:,\d{3})+)\.\d+%?")


def question_type(text: str) -> str:
    name = re.sub(r"[\W_]|[题題]$", "", text.casefold())
    if name and name not in _TYPE_OF:
        raise BadRow(tr("questions of the type “{type}” cannot be marked here", type=text))
    return _TYPE_OF.get(name, "")


def lettered(text: str) -> tuple[str, list[str]]:
    """The text before options lettered from A, and those options, if there are two or more."""
    labels: list[re.Match[str]] = []
    for label in _LABEL.finditer(text):
        if label[1].upper() == "A" and len(labels) < 2:
            labels = [label]
        elif 0 < len(labels) < len(LETTERS) and ord(label[1]) == ord(labels[-1][1]) + 1:
            labels.append(label)
    if len(labels) < 2:
        return text, []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    options = [text[label.end() : end] for label, end in zip(labels, ends, strict=True)]
    return text[: labels[0].start()].strip(), [o.strip().rstrip(";；|,，") for o in options]


def listed_options(text: str) -> list[object]:
    if listed := json_list(text):
        return listed
    before, options = lettered(text)
    if options and not before:
        return [*options]
    for separator in (r"\n+", r"\|", "[;；]", ", |，|、", r"(?<!\d),|,(?!\d)", " / "):
        if len(parts := re.split(separator, text)) > 1:
            return [*parts]
    raise BadRow(tr("its options cannot be told apart; put | between them"))


def decimal_mark_of(cells: Iterable[str], separator: str) -> str:
    """Empty if unknown; “either” where semicolons put even the point of 1.500 in doubt."""
    clear = [cell for cell in cells if type(cell) is str and not _EITHER.fullmatch(cell)]
    comma, point = (any(map(form.fullmatch, clear)) for form in (_WITH_COMMA, _WITH_POINT))
    if comma or point:
        return "" if comma and point else "comma" if comma else "point"
    return {",": "point", ";": "either"}.get(separator, "")


def with_point(text: str, mark: str) -> str:
    """A number gets a decimal point. Other text stays as it is."""
    if _FULL_WIDTH.fullmatch(text):
        text = unicodedata.normalize("NFKC", text)
    if isinstance(text, Number) or mark == "point":
        return text
    either, comma = _EITHER.fullmatch(text), _WITH_COMMA.fullmatch(text)
    if mark == "comma" and (either or comma):
        return re.sub(r"[. \xa0\u202f]", "", text).replace(",", ".")
    if comma or (either and mark == "either"):
        raise Unsettled(
            tr("say whether “{number}” has a decimal mark in it", number=text),
            Ambiguity(
                "decimal_mark",
                tr("How is one and a half written in this sheet?"),
                {"point": tr("With a point: 1.5"), "comma": tr("With a comma: 1,5")},
            ),
        )
    return text
