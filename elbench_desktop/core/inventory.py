"""What a benchmark or a question file holds, before anything is run."""

from typing import Any

from msgspec import Struct

from elbench_desktop.core.items import Part


class Skipped(Struct, frozen=True, omit_defaults=True):
    where: str
    reason: str
    question: str = ""  # as far as it could be read, to mend it from
    choices: tuple[str, ...] = ()


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A user's question, as a JSONL row spells it."""

    id: str
    question: str
    type: str  # choice, multi_choice, math, short_text, ifeval or open
    choices: tuple[str, ...] = ()
    answer: str | tuple[str, ...] | None = None
    tolerance: float = 0  # how far from a math question's answer a right reply may be
    instruction_id_list: tuple[str, ...] = ()
    kwargs: tuple[dict[str, Any], ...] = ()
    topic: str = ""
    rubric: str = ""


class Hints(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The user's corrections to how a file is read. What is left empty is worked out."""

    encoding: str = ""  # one of files.ENCODINGS
    columns: dict[str, str] = {}  # one of COLUMN_ROLES by column: "B", or "Year 7!B" for one sheet
    heading_row: dict[str, int] = {}  # by sheet, or "" for all; from 1, or 0 for no headings
    keys_are: str = ""  # letters, numbers (from 1), numbers_from_0 or text
    decimal_mark: str = ""  # point or comma


COLUMN_ROLES = (
    "question",
    "option",
    "options",  # all in one cell
    "wrong_option",  # the answer column then holds the right one
    "answer",
    "type",
    "topic",
    "tolerance",
    "rubric",
    "passage",
    "picture",
    "id",
    "instruction_id_list",
    "kwargs",
    "ignore",
)


class Column(Struct, frozen=True):
    letter: str
    heading: str
    role: str  # one of COLUMN_ROLES


class SheetReading(Struct, frozen=True):
    name: str  # empty for a CSV file or pasted cells
    heading_row: int  # from 1, or 0 for no headings
    columns: tuple[Column, ...]


class Ambiguity(Struct, frozen=True):
    """Something only the user can settle. Until then the rows that depend on it are skipped."""

    hint: str  # the field of Hints that settles it
    question: str
    answers: dict[str, str]  # each value for that field, with its meaning in words


class Reading(Struct, frozen=True, kw_only=True):
    """How a file was understood."""

    format: str = ""  # sheets, jsonl, moodle, qti, gift, aiken or word
    encoding: str = ""  # empty unless the file is plain text
    sheets: tuple[SheetReading, ...] = ()
    ambiguities: tuple[Ambiguity, ...] = ()
    warnings: tuple[str, ...] = ()
    personal_data: bool = False  # one of the warnings says so; nothing is sent until confirmed


class QuestionBank(Struct, frozen=True):
    items: tuple[Question, ...]
    skipped: tuple[Skipped, ...]
    reading: Reading = Reading()


class InstalledFile(Struct, frozen=True, kw_only=True):
    part: Part  # `part.missing` when it is not installed
    count: int
    needs_judge: bool
    skipped: tuple[Skipped, ...] = ()
