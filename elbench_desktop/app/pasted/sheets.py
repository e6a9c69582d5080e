"""The sheet of questions that a user fills in, and any file of replies, read back."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_bytes, replacing
from elbench_desktop.core.inventory import Hints, Skipped
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.core.sheets import Sheet, write_csv, write_workbook
from elbench_desktop.suites.rows import BadRow, Row, as_text, describe_skipped, read_rows

_HEADINGS = ("id", "prompt", "response")
_ALIASES = {"sample_id": "id", "reply": "response", "model_response": "response"}


class Replies(NamedTuple):
    texts: dict[int, str]  # by position in the plan
    notes: tuple[str, ...] = ()  # about the rows that were not used


def prompt_of(item: Item) -> str:
    """What a model with an API is sent, as one message."""
    params = item.solver.params
    return "\n\n".join(filter(None, (params.get("system"), params.get("text", item.prompt))))


def reply_ids(plan: Plan) -> list[str]:
    """An id that two files share is preceded by its file's name."""
    uses = Counter(item.sample_id for item in plan.pasteable)
    return [
        name if uses[item.sample_id] > 1 else item.sample_id
        for item, name in zip(plan.pasteable, _qualified_ids(plan), strict=True)
    ]


def write_sheet(plan: Plan, path: Path) -> None:
    """It holds no key. Only a sheet with no replies yet is ever replaced."""
    if not plan.experiment.products:
        raise InputError(tr("models: add the product first, with `provider: answers`."))
    rows = [
        (name, prompt_of(i), "") for name, i in zip(reply_ids(plan), plan.pasteable, strict=True)
    ]
    if _may_hold_replies(path):
        raise InputError(
            tr("{file} may hold replies, and was kept. Choose another name.", file=path.name)
        )
    match path.suffix.lower():
        case ".xlsx":
            write_workbook(path, [Sheet(tr("Replies"), [_HEADINGS, *rows], (16, 70, 70))])
        case ".csv":
            write_csv(path, [_HEADINGS, *rows])
        case ".jsonl":
            named = [dict(zip(_HEADINGS, row, strict=True)) for row in rows]
            with replacing(path) as file:
                file.write(msgspec.json.Encoder().encode_lines(named))
        case _:
            raise InputError(tr("Give the sheet a name that ends in .xlsx, .csv or .jsonl."))


def read_replies(plan: Plan, path: Path) -> Replies:
    matcher = _Matcher(plan)
    found: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
    unused: list[Skipped] = []
    for entry in _rows(path):
        if isinstance(entry, Skipped):
            unused.append(entry)
            continue
        where, row = entry
        try:
            if text := as_text(row.get("response"), "response"):
                position = matcher.position(row)
                found[position].append((where, text))
        except BadRow as problem:
            unused.append(Skipped(where, str(problem)))
    texts, ids = {}, reply_ids(plan)
    for position, given in found.items():
        if len({text for _, text in given}) == 1:
            texts[position] = given[0][1]
            reason = tr("the id “{id}” is repeated with the same reply", id=ids[position])
        else:
            reason = tr(
                "the id “{id}” is repeated with another reply, so neither counts", id=ids[position]
            )
        unused += [Skipped(where, reason) for where, _ in given[1:]]
    note = tr("Not used from {file}: {rows}.", file=path.name, rows=describe_skipped(tuple(unused)))
    return Replies(texts, (note,) if unused else ())


def _qualified_ids(plan: Plan) -> list[str]:
    files = Counter(part.source_file for part in plan.parts.values())
    names = {
        p.id: p.source_file if files[p.source_file] == 1 else p.id for p in plan.parts.values()
    }
    return [f"{names[item.part]}/{item.sample_id}" for item in plan.pasteable]


def _gist(prompt: str) -> str:
    """Spreadsheets change line ends, and put a quote before what looks like a formula."""
    return "".join(prompt.replace("_x000D_", "").split()).lstrip("'")


class _Matcher:
    def __init__(self, plan: Plan) -> None:
        self._qualified = _qualified_ids(plan)
        self._by_id: defaultdict[str, list[int]] = defaultdict(list)
        self._by_prompt: defaultdict[str, set[int]] = defaultdict(set)
        for position, item in enumerate(plan.pasteable):
            self._by_id[item.sample_id].append(position)
            self._by_id[self._qualified[position]].append(position)
            for wording in (prompt_of(item), item.prompt):
                self._by_prompt[_gist(wording)].add(position)

    def position(self, row: Row) -> int:
        """A prompt beside the reply outranks the id, which Excel or an edit may have changed."""
        name = as_text(row.get("id"), "id")
        fitting = self._by_id.get(name, [])
        if prompt := _gist(as_text(row.get("prompt"), "prompt")):
            asked = self._by_prompt.get(prompt, set())
            if fitting and not asked:
                raise BadRow(tr("the prompt of “{id}” is not the one in this test", id=name))
            fitting = [position for position in fitting if position in asked] or sorted(asked)
        if not fitting:
            raise BadRow(tr("no question in this test has the id “{id}”", id=name))
        if len(fitting) > 1:
            ids = ", ".join(self._qualified[position] for position in fitting[:3])
            raise BadRow(tr("the id “{id}” could mean any of {ids}", id=name, ids=ids))
        return fitting[0]


def _may_hold_replies(path: Path) -> bool:
    try:
        return any(isinstance(e, Skipped) or e[1].get("response") for e in _rows(path))
    except InputError:  # as when a heading was changed
        return path.is_file() and path.stat().st_size > 0


def _field(heading: str) -> str:
    name = heading.strip().casefold()
    return _ALIASES.get(name, name)


def _rows(path: Path) -> list[tuple[str, Row] | Skipped]:
    data = read_bytes(path, limits.QUESTION_FILE_BYTES)
    if path.suffix.lower() not in (".jsonl", ".json"):
        return list(_sheet_rows(data, path.name))
    entries = [
        e if isinstance(e, Skipped) else (e[0], {_field(k): v for k, v in e[1].items()})
        for e in read_rows(data, path.name)
    ]
    if entries and not any(not isinstance(e, Skipped) and "response" in e[1] for e in entries):
        raise _no_headings(path.name)
    return entries


def _no_headings(file: str) -> InputError:
    return InputError(
        tr(
            "{file} is not a file of replies: it needs “id” and “response” as headings. Nothing "
            "was changed. Export a sheet of the questions and fill in its last column.",
            file=file,
        )
    )


def _sheet_rows(data: bytes, name: str) -> Iterator[tuple[str, Row] | Skipped]:
    """What stands below the headings of each sheet that has them."""
    from elbench_desktop.suites.questions.formats.sheets.reading import read_sheets
    from elbench_desktop.suites.workbooks.grid import Flawed

    headed = False
    for sheet in read_sheets(data, name, Hints()):
        fields: list[str] = []
        for number, cells in sheet.rows.items():
            if not fields:
                names = list(map(_field, cells))
                if "response" in names and {"id", "prompt"}.intersection(names):
                    fields, headed = _unrepeated(names, name), True
                continue
            where = sheet.where(number)
            row = dict(zip(fields, cells, strict=False))
            if isinstance(flaw := row.get("response"), Flawed):
                yield Skipped(where, tr("its reply {flaw}", flaw=flaw))
            elif len(cells) > len(fields):  # a comma or a tab may have cut the reply in two
                yield Skipped(where, tr("it has text beyond the last heading"))
            elif list(map(_field, cells)) != fields:
                yield where, row
    if not headed:
        raise _no_headings(name)


def _unrepeated(fields: list[str], file: str) -> list[str]:
    if twice := next((name for name in _HEADINGS if fields.count(name) > 1), None):
        raise InputError(
            tr("{file} has two columns headed “{name}”. Keep one.", file=file, name=twice)
        )
    return fields
