"""The rows of one sheet as questions."""

import re
from collections.abc import Iterator

from msgspec import Struct

from elbench_desktop.core.inventory import Hints, Question
from elbench_desktop.core.language import tr
from elbench_desktop.suites.choices import read_options
from elbench_desktop.suites.questions.fields import read_question
from elbench_desktop.suites.questions.formats.sheets import values
from elbench_desktop.suites.questions.formats.sheets.columns import Layout
from elbench_desktop.suites.questions.formats.sheets.keys import (
    KeyColumn,
    Meanings,
    meanings,
    truth,
)
from elbench_desktop.suites.rows import BadRow, Row, json_list
from elbench_desktop.suites.workbooks.grid import Flawed, Sheet, column_letter

_CHOICES = ("", "any_choice", "choice", "multi_choice", "true_false")
_SHARED = ("topic", "type", "passage", "rubric", "tolerance", "picture")  # when merged downwards
_TITLE = re.compile(
    r"(?:section|part|unit|chapter|total|end)\b[^?]{0,40}|第.{1,3}[章节部单][^？]*", re.I
)
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|合计|总计|总分)[:：]?", re.I)
_PLUS_MINUS = re.compile(r"±|\+/-")
_KEY_LETTERS = re.compile(r"[A-E]")


class _Draft(Struct, frozen=True, gc=False):
    fields: Row
    kind: str
    key: str
    options: tuple[str, ...]
    meanings: Meanings


def questions(
    sheet: Sheet, layout: Layout, hints: Hints
) -> Iterator[tuple[int, Question | BadRow]]:
    """In two passes, since the whole column says how a key or a number is meant."""
    drafts = dict(_drafts(sheet, layout))
    good = [draft for draft in drafts.values() if isinstance(draft, _Draft)]
    keys_are = hints.keys_are or ("numbers" if layout.quiz_game else "")
    column = KeyColumn((draft.meanings for draft in good), keys_are, layout.numbered_options)
    written = [draft.key for draft in good if draft.key and not draft.options]
    numbers = [part.strip() for key in written for part in _PLUS_MINUS.split(key) if part != key]
    numbers += written + [
        draft.fields["tolerance"] for draft in good if "tolerance" in draft.fields
    ]
    mark = hints.decimal_mark or values.decimal_mark_of(numbers, sheet.separator)
    pairs = {None if key.isdecimal() else (said := truth(key)) and said[0] for key in written}
    all_truths = len(written) > 1 and len(pairs) == 1 and None not in pairs
    lettered = sum(bool(_KEY_LETTERS.fullmatch(draft.key)) for draft in good)
    letters_are_keys = lettered > 1 and lettered * 2 > len(good)
    good.clear()
    for number in list(drafts):
        draft = drafts.pop(number)  # freeing them all at once would hold up the window
        if isinstance(draft, BadRow):
            yield number, draft
            continue
        try:
            if draft.options:
                fields = _choice(draft, column)
            else:
                fields = _true_false(draft, all_truths) or _written(draft, mark, letters_are_keys)
            yield number, read_question(draft.fields | fields)
        except BadRow as problem:
            yield number, problem


def _drafts(sheet: Sheet, layout: Layout) -> Iterator[tuple[int, _Draft | BadRow]]:
    used = layout.used()
    headings, width = sheet.rows.get(layout.heading_row), len(layout.roles)
    # Cells past the last heading of a CSV row come from a separator inside a cell.
    limit = len(headings) if headings and sheet.separator in (",", ";") else width
    limit = max(limit, max(used)[0] + 1)
    faults = _unmerge(sheet, layout)
    for number, row in sheet.rows.items():
        if number <= layout.last_heading_row or row == headings or _is_blank(row):
            continue
        try:
            if number in faults:
                raise BadRow(faults[number])
            if len(row) > limit:
                raise BadRow(tr("it has more cells than there are headings"))
            yield number, _draft(_by_role(row + ("",) * (width - len(row)), used))
        except BadRow as problem:
            yield number, problem


def _is_blank(row: tuple[str, ...]) -> bool:
    """Templates number their empty rows and explain their columns."""
    if row[0].startswith("Text of the question") and "(required)" in row[0]:
        return True
    return all(not cell or cell.isdecimal() for cell in row) and sum(map(bool, row)) < 3


def _unmerge(sheet: Sheet, layout: Layout) -> dict[int, str]:
    """Gives a merged cell's text to each of its rows. Returns the rows that cannot be used."""
    faults = dict.fromkeys(sheet.pictures, tr("it has a picture, which a model is not shown"))
    end, filled = max(sheet.rows), 0
    for top, left, bottom, right in sheet.merged:
        first = sheet.rows.get(top, ())
        if top <= layout.last_heading_row or not 0 <= left < len(first):
            continue
        if sum(map(bool, first)) == 1 and {"answer", "option"} & set(
            layout.roles[left : right + 1]
        ):
            faults[top] = tr("it is a title across several columns")
        rows = range(top + 1, min(bottom, end) + 1)
        filled += len(rows)
        if filled > 2**20 * len(_SHARED):  # only overlapping areas come to so many
            break
        for number in filter(sheet.rows.__contains__, rows):
            row = sheet.rows[number]
            if layout.roles[left] == "question":
                faults[top] = faults[number] = tr("one question takes up several rows; give it one")
            elif layout.roles[left] != "id":
                gap = ("",) * (left - len(row))
                sheet.rows[number] = (*row[:left], *gap, first[left], *row[left + 1 :])
    return faults


def _by_role(row: tuple[str, ...], used: list[tuple[int, str]]) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = {}
    for index, role in used:
        if isinstance(cell := row[index], Flawed):
            raise BadRow(tr("column {letter} {flaw}", letter=column_letter(index), flaw=cell))
        if cell or role == "option":
            cells.setdefault(role, []).append(cell)
    return cells


def _draft(cells: dict[str, list[str]]) -> _Draft:
    given: list[object] = [*cells.pop("option", ())]
    wrong = cells.pop("wrong_option", [])
    if "question" not in cells:
        raise BadRow(tr("it has no “question”"))
    if "picture" in cells:
        raise BadRow(tr("it has a picture, which a model is not shown"))
    text = "\n\n".join(cells.pop("passage", []) + cells.pop("question"))
    if _TOTAL.fullmatch(text) or (not cells and not any(given) and _TITLE.fullmatch(text)):
        raise BadRow(tr("it looks like a title or a total, not a question"))
    fields: Row = {role: texts[0] for role, texts in cells.items()}
    if "rubric" in cells:
        fields["rubric"] = cells["rubric"]
    kind, key = values.question_type(fields.pop("type", "")), fields.pop("answer", "")
    if "options" in fields:
        given = values.listed_options(fields.pop("options"))
    if wrong and key:  # sorted, so that the right one is not always first
        fields["choices"] = sorted([key, *wrong])
        options = read_options(fields["choices"])
        found = {"letters": meanings(key, options).get("text", "")}
        return _Draft(fields | {"question": text}, kind, key, options, found)
    if kind == "short_text" and any(given):  # Quizizz lists accepted answers as options
        fields["answer"], given = [*filter(None, given)], []
    if not any(given) and key and kind in _CHOICES:
        stem, inside = values.lettered(text)
        if stem and all(inside) and len(inside) <= 26 and meanings(key, tuple(inside)):
            text, given = stem, [*inside]
    options = read_options(given) if any(given) else ()
    fields["question"] = text
    if options:
        fields["choices"] = given  # as typed, since each reading takes a label off
    return _Draft(fields, kind, key, options, meanings(key, options) if options and key else {})


def _choice(draft: _Draft, column: KeyColumn) -> Row:
    letters = column.letters(draft.key, draft.meanings) if draft.key else ""
    kind = {"any_choice": "", "true_false": "choice"}.get(draft.kind, draft.kind)
    return {"answer": list(letters), "type": kind}


def _true_false(draft: _Draft, all_truths: bool) -> Row | None:
    said = truth(draft.key) if draft.kind in _CHOICES else None
    # Alone, F may be fluorine and NO a gas.
    plain = (len(draft.key) > 1 and draft.key != "NO") or draft.key in "对错對錯"
    if said and (draft.kind or all_truths or plain):
        return {"choices": list(said[0]), "answer": said[1], "type": "choice"}
    if draft.kind == "true_false":
        raise BadRow(tr("the answer “{key}” is neither true nor false", key=draft.key))
    return None


def _written(draft: _Draft, mark: str, letters_are_keys: bool) -> Row:
    key, kind = draft.key, draft.kind
    if kind == "any_choice" or (not kind and letters_are_keys and _KEY_LETTERS.fullmatch(key)):
        raise BadRow(tr("its options are missing; if it has none, give it the type “short answer”"))
    fields: Row = {"type": kind}
    for name in ("instruction_id_list", "kwargs"):
        if text := draft.fields.get(name):
            fields[name] = json_list(text) or text.replace(",", " ").split()
    if kind in ("", "math"):
        tolerance = draft.fields.get("tolerance", "")
        parts = [part.strip() for part in _PLUS_MINUS.split(key)]
        if not tolerance and len(parts) == 2 and all(part[-1:].isdecimal() for part in parts):
            key, tolerance = parts
        key = values.with_point(key, mark)
        if tolerance := tolerance.removeprefix("+/-").lstrip("± "):
            own_mark = values.decimal_mark_of([tolerance], "")  # 0,5 here cannot be a list
            fields["tolerance"] = values.with_point(tolerance, own_mark or mark)
    accepted = key.split("|") if kind in ("", "short_text") else [key]
    if "answer" not in draft.fields:
        fields["answer"] = accepted if len(accepted) > 1 and all(accepted) else str(key)
        if kind == "short_text" and key.startswith('["'):  # answers that hold a | themselves
            fields["answer"] = json_list(key) or str(key)
    return fields
